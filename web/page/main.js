// The page's controls.
import { element, loadModel } from "./model.js";
import { Painter, TAN_HALF_FOV, orbit } from "./painter.js";
import { Pieces, along } from "./pieces.js";

const LEAST_DRAG = 5; // pixels
const TURN_RATE = 0.006; // radians for each pixel

/** @type {(x: number, low: number, high: number) => number} */
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
/** @type {() => number} */
const now = () => performance.now() / 1000;

class Viewer {
  yaw = 0.55;
  pitch = 0.3;
  zoom = 1.9;
  dragged = 0;
  movesUntil = 0;
  isDue = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Painter} painter
   */
  constructor(canvas, painter) {
    this.canvas = canvas;
    this.painter = painter;
    this.pieces = painter.pieces;
    canvas.onpointerdown = (event) => {
      this.dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => event.buttons && this.drag(event.movementX, event.movementY);
    canvas.onclick = (event) => this.dragged < LEAST_DRAG && this.click(event.offsetX, event.offsetY);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom = clamp(this.zoom * 1.1 ** Math.sign(event.deltaY), 0.3, 8);
      this.redraw();
    };
    element("collapse").onclick = () => this.hit(this.pieces.min, Infinity);
    element("reset").onclick = () => {
      this.pieces.mask.fill(0);
      this.redraw();
    };
    window.onresize = () => this.redraw();
  }

  /** @type {() => import("./painter.js").View} */
  view() {
    const { min, max, size } = this.pieces;
    const narrowness = Math.max(1, this.canvas.clientHeight / this.canvas.clientWidth);
    return orbit(along(min, along(max, min, -1), 0.5), this.yaw, this.pitch, this.zoom * size * narrowness);
  }

  /** @type {(across: number, down: number) => void} */
  drag(across, down) {
    this.dragged += Math.hypot(across, down);
    this.yaw -= across * TURN_RATE;
    this.pitch = clamp(this.pitch + down * TURN_RATE, 0, 1.5);
    this.redraw();
  }

  /** @type {(x: number, y: number) => void} */
  click(x, y) {
    const { eye, right, up, back } = this.view();
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const aside = along(along([0, 0, 0], right, (2 * x - width) / height), up, 1 - (2 * y) / height);
    const point = this.pieces.cast(eye, along(aside, back, -1 / TAN_HALF_FOV));
    const share = /** @type {HTMLInputElement} */ (element("size")).valueAsNumber;
    if (point) this.hit(point, (share + 1e-5) * this.pieces.size);
  }

  /** @type {(center: number[], radius: number) => void} */
  hit(center, radius) {
    const { frame_count, fps } = this.pieces.model.bounds;
    this.pieces.hit(center, radius, now());
    this.movesUntil = now() + frame_count / fps;
    this.redraw();
  }

  /**
   * It draws only while something moves.
   * @type {() => void}
   */
  redraw() {
    element("status").textContent = `${this.pieces.standing()} of ${this.pieces.list.length} pieces stand`;
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      const { canvas } = this;
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((x) => Math.round(x * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const clock = now();
      this.isDue = false;
      this.painter.draw(this.view(), clock);
      if (clock < this.movesUntil) this.redraw();
    });
  }
}

try {
  const model = await loadModel();
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const gl = canvas.getContext("webgl2", { alpha: false });
  document.title = element("title").textContent = model.texts.title;
  element("credit").textContent = model.texts.credit;
  if (!gl) throw new Error("it needs WebGL 2. Try another browser.");
  new Viewer(canvas, new Painter(gl, new Pieces(model))).redraw();
} catch (error) {
  element("status").textContent = `This page cannot run: ${error instanceof Error ? error.message : error}`;
}
