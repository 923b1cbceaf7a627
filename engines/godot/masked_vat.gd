## Ejects the pieces of a Masked VAT. Attach it to the MeshInstance3D of mesh.glb.
class_name MaskedVat
extends MeshInstance3D

const SHADER: Shader = preload("masked_vat.gdshader")
const WIDEST: int = 1024

@export var bounds: JSON
@export var positions: Texture2D
@export var rotations: Texture2D

var _pieces: Array
var _starts: PackedFloat32Array
var _mask: ImageTexture
var _clock: float
var _materials: Array[ShaderMaterial] = []


func _ready() -> void:
	_pieces = bounds.data.pieces
	_starts.resize(mini(_pieces.size(), WIDEST) * ceili(_pieces.size() / float(WIDEST)))
	_starts.fill(0.0)
	_mask = ImageTexture.create_from_image(_mask_image())
	# No start may come out as 0, which stands for a piece that has not moved.
	_clock = 1.0 + bounds.data.frame_count / bounds.data.fps
	for surface: int in mesh.get_surface_count():
		var own: BaseMaterial3D = mesh.surface_get_material(surface)
		var values: Dictionary = {
			positions = positions, rotations = rotations, starts = _mask, frame_rate = bounds.data.fps,
			albedo = own.albedo_color, albedo_map = own.albedo_texture, normal_map = own.normal_texture,
			roughness = own.roughness, metallic = own.metallic,
		}
		var played: ShaderMaterial = ShaderMaterial.new()
		played.shader = SHADER
		for key: StringName in values:
			played.set_shader_parameter(key, values[key])
		set_surface_override_material(surface, played)
		_materials.append(played)


func _process(delta: float) -> void:
	_clock += delta
	for played: ShaderMaterial in _materials:
		played.set_shader_parameter("clock", _clock)


## Ejects the pieces whose boxes a sphere touches, and then all that are left with no path to an anchor.
func eject(world_point: Vector3, radius: float) -> void:
	var point: Vector3 = to_local(world_point)
	var held: Dictionary = {}
	for i: int in _pieces.size():
		if point.clamp(_vector(_pieces[i]["min"]), _vector(_pieces[i]["max"])).distance_to(point) <= radius:
			_release(i)
		if _pieces[i].anchor and _starts[i] == 0.0:
			held[i] = true
	var queue: Array = held.keys()
	while not queue.is_empty():
		for other: float in _pieces[queue.pop_back()].neighbors:
			if _starts[int(other)] == 0.0 and not held.has(int(other)):
				held[int(other)] = true
				queue.append(int(other))
	if _pieces.any(func(piece: Dictionary) -> bool: return piece.anchor):
		for i: int in _pieces.size():
			if not held.has(i):
				_release(i)
	_mask.update(_mask_image())


func _release(i: int) -> void:
	var piece: Dictionary = _pieces[i]
	if _starts[i] == 0.0 and not (piece.anchor and piece.lead_in == bounds.data.frame_count - 1):
		_starts[i] = _clock - piece.lead_in / bounds.data.fps


func _mask_image() -> Image:
	var width: int = mini(_pieces.size(), WIDEST)
	return Image.create_from_data(width, ceili(_pieces.size() / float(WIDEST)), false, Image.FORMAT_RF, _starts.to_byte_array())


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
