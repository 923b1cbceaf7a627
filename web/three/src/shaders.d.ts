// The build makes this module from the files of the same names in shaders/.
export const masked_vat: string;
export const lattice_noise: string;
export const wounds: string;
