// Loads libbrunt, and moves numbers to and from it. web/wasm has the other side of each call.

type Call = (...numbers: number[]) => number;
type Numbers = Float32Array | Uint32Array | Uint8Array;

const MOST_NUMBERS = 16;

let exported: WebAssembly.Exports | undefined;

/**
 * Loads the WASM file. Await it once, before anything else. By default the file is fetched from beside this module;
 * in Node, pass its bytes.
 */
export async function init(
  source: URL | string | BufferSource = new URL("./brunt.wasm", import.meta.url),
): Promise<void> {
  if (exported) return;
  const bytes = source instanceof URL || typeof source === "string" ? await download(source) : source;
  let register = 0; // The compiler's longjmp keeps a number here.
  const env = {
    getTempRet0: () => register,
    setTempRet0: (value: number) => (register = value),
    emscripten_notify_memory_growth: () => {},
  };
  const { instance } = await WebAssembly.instantiate(bytes, { env });
  (instance.exports._initialize as Call)();
  exported ??= instance.exports;
}

/** @internal */
export async function download(url: URL | string): Promise<ArrayBuffer> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new Error(`Cannot fetch ${url}. In Node, give init the file's bytes, and loadVat a whole http URL.`, {
      cause,
    });
  });
  if (!response.ok) throw new Error(`Cannot load ${url}: the server answered ${response.status}. Check the path.`);
  return response.arrayBuffer();
}

/** @internal */
export function call(name: string, ...numbers: number[]): number {
  if (!exported) throw new Error("Brunt is not loaded yet. Await init() first.");
  return (exported[name] as Call)(...numbers) >>> 0;
}

/** Any call may move it, so keep no view of it. @internal */
export function heap(): ArrayBuffer {
  return (exported?.memory as WebAssembly.Memory).buffer;
}

/** Throws the library's own sentence if the call gave NULL or false. @internal */
export function checked(result: number): number {
  if (result) return result;
  const text = new Uint8Array(heap(), call("last_error"));
  throw new Error(new TextDecoder().decode(text.subarray(0, text.indexOf(0))));
}

/** @internal */
export function answer(address: number): Float64Array {
  return new Float64Array(heap(), address, MOST_NUMBERS).slice();
}

/** Copies of arrays in the WASM heap, which are freed together. @internal */
export class Loans {
  private addresses: number[] = [];

  add(array: Numbers | undefined): number {
    if (!array) return 0;
    const address = call("allocate", array.byteLength);
    if (!address) throw new Error("Brunt is out of memory. Use a smaller mesh.");
    this.addresses.push(address);
    new Uint8Array(heap()).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  free(): void {
    for (const address of this.addresses.splice(0)) call("release", address);
  }
}

/** @internal */
export function lending<Result>(work: (loans: Loans) => Result): Result {
  const loans = new Loans();
  try {
    return work(loans);
  } finally {
    loans.free();
  }
}
