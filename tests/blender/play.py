"""Runs inside Blender. Its one argument is a folder with the outputs of smash, crash and shoot."""

import json
import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that Debian's NumPy has dropped.
numpy.bool = bool

FOLDER = Path(sys.argv[-1])


def load(importer, name):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    importer(filepath=str(FOLDER / name))
    return [thing for thing in bpy.context.scene.objects if thing.type == "MESH"]


def last_frame():
    return int(max(action.frame_range[1] for action in bpy.data.actions)) + 1


def points(things, frame, in_world=True):
    """Every vertex as it is drawn in that frame. Z is up."""
    bpy.context.scene.frame_set(frame)
    posed = [thing.evaluated_get(bpy.context.evaluated_depsgraph_get()) for thing in things]
    return numpy.array([thing.matrix_world @ v.co if in_world else v.co for thing in posed for v in thing.data.vertices])


def report(name):
    return json.loads((FOLDER / name / "report.json").read_text())


pieces = load(bpy.ops.import_scene.gltf, "smash/animation.glb")
wall, rubble = points(pieces, 0), points(pieces, last_frame())
assert len(pieces) == report("smash")["pieces"]
assert wall[:, 2].max() > 2.5 and rubble[:, 2].max() < 1.5 and rubble[:, 2].min() > -0.01
print("played: the wall falls")

parts = load(bpy.ops.import_scene.gltf, "crash/animation.glb")
body = [max((part for part in parts if part.data.shape_keys), key=lambda part: len(part.data.vertices))]
dent = numpy.linalg.norm(points(body, last_frame(), False) - points(body, 0, False), axis=1).max()
assert numpy.linalg.norm(points(body, last_frame()).mean(0) - points(body, 0).mean(0)) > 2
assert 0.5 < dent / report("crash")["crush_m"] < 2, dent
print("played: the car drives and crumples")

skin = load(bpy.ops.import_scene.gltf, "shoot/animation.glb")
assert points(skin, 0)[:, 2].max() > 1.6 and points(skin, last_frame())[:, 2].max() < 0.7
print("played: the mannequin falls")

(vat,) = load(bpy.ops.import_scene.fbx, "smash/vat/mesh.fbx")
texels = {tuple(loop.uv) for loop in vat.data.uv_layers[1].data}
assert len(vat.data.uv_layers) == 4 and len(texels) == len(pieces) + 1
assert numpy.allclose(points([vat], 0)[:-6].max(0), wall.max(0), atol=1e-4)
assert len(vat.data.materials) > 1 and any(image.packed_file for image in bpy.data.images)
print("played: mesh.fbx keeps its size, its UV sets and its textures")
