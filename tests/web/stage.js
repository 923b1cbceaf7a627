// A small three.js scene for the tests to fill. They reach it as `stage`, and it draws only when it is told to.
import * as brunt from "brunt-three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

await brunt.init();
const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
scene.background = new THREE.Color(0, 0, 1);
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight, 0.1, 100);
const sun = new THREE.DirectionalLight(0xffffff, 3);
sun.position.set(0, 0, 8);
sun.castShadow = true;
scene.add(sun, new THREE.AmbientLight(0xffffff, 0.2));

function draw() {
  renderer.render(scene, camera);
}

function onClick(act) {
  renderer.domElement.onclick = ({ clientX, clientY }) => {
    const caster = new THREE.Raycaster();
    caster.setFromCamera({ x: (2 * clientX) / innerWidth - 1, y: 1 - (2 * clientY) / innerHeight }, camera);
    act(caster);
    draw();
  };
}

function pixelOf(point) {
  const { x, y } = new THREE.Vector3().copy(point).project(camera);
  return [Math.round(((x + 1) * innerWidth) / 2), Math.round(((1 - y) * innerHeight) / 2)];
}

globalThis.stage = { brunt, THREE, GLTFLoader, scene, camera, draw, onClick, pixelOf };
