export { type FractureOptions, type Pattern, type Piece, fracture } from "./fracture.js";
export { MaskedVat } from "./masked_vat.js";
export { Vat, loadVat } from "./vat.js";
export { init } from "./wasm.js";
export { type Stain, type WoundOptions, Wounds } from "./wounds.js";
