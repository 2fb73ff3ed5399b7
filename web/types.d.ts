// What the C++, Emscripten and the glue offer one another.

type Bytes = Uint8Array<ArrayBuffer>;

interface Uint8ArrayConstructor {
  fromBase64(text: string): Bytes;
}

interface ModuleOptions {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => unknown): unknown;
}

interface FileSystem {
  readdir(path: string): string[];
  mkdir(path: string): void;
  readFile(path: string): Bytes;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  getStream(descriptor: number): { tty: boolean };
  open(path: string, mode: "r" | "w"): object;
  close(stream: object): void;
}

// OCaml's runtime, and the module that runs it.

interface OcamlRuntime {
  wasmBinary: Bytes;
  FS: FileSystem;
  callMain(args: string[]): number;
}
declare function createOcamlRuntime(runtime: OcamlRuntime): unknown;
declare const ENVIRONMENT_IS_NODE: boolean;
declare const ENV: Record<string, string>;
declare const FS: FileSystem;
declare const Module: {
  preRun: (() => unknown)[];
  onRuntimeInitialized(): void;
  libraryFolder: string;
  runDriver(folder: string, input: Bytes): { status: number; output: Bytes | string; errors: Bytes | string };
};

// Zstandard's decoder, which unpacks the rest of the page.

type Unpacker = {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
  ZSTD_getFrameContentSize(from: number, size: number): bigint;
  ZSTD_decompress(to: number, room: number, from: number, size: number): number;
};

// worker/main.cpp

interface ServiceModule {
  answer(request: Uint8Array): Bytes;
}
declare function createService(options: ModuleOptions): Promise<ServiceModule>;

interface PackedModule {
  decoder: string;
  base64: string;
}

interface JobResult {
  response?: Uint8Array;
  failure?: string;
}

// page/main.cpp

interface Page {
  draw(): number;
  renewRenderer(): void;
  open(json: string): string;
  openFiles(files: { name: string; bytes: Uint8Array }[], toAdd: boolean): void;
  openLink(link: string): boolean;
  openExport(json: string): boolean;
  hasAutosave(key: string): boolean;
  resume(key: string): void;
  autosave(): boolean;
  complain(text: string): void;
  announcement(): string;
  notice(): string;
  busy(): boolean;
  state(): string;
  wantsText(): boolean;
  type(text: string): void;
  paste(text: string): void;
  touch(x: number, y: number, isDown: boolean): void;
  pan(x: number, y: number): void;
  pinch(factor: number): void;
  isOverPicture(): boolean;
  isOverScrolling(): boolean;
}

interface Store {
  keys(): string[];
  read(key: string): string | null;
  /** Gives why it could not, or nothing. */
  write(key: string, text: string): string;
  erase(key: string): void;
}

interface Host {
  requestFrame(): void;
  startJob(request: Uint8Array): void;
  takeJobResult(size: number): Required<JobResult> | null;
  cancelJob(): void;
  prefersDark(): boolean;
  copy(text: string): void;
  download(name: string, bytes: Bytes): void;
  chooseFiles(toAdd: boolean): void;
  store: Store;
  noteAutosave(key: string): void;
  pageSource(): string;
  pageAddress(): string;
  setFullScreen(wanted: boolean): void;
  isFullScreen(): boolean;
  moveCaret(x: number, y: number): void;
}

declare function createApp(
  options: ModuleOptions & { canvas: HTMLCanvasElement; host: Host },
): Promise<{ Page: new (onApple: boolean) => Page }>;

// The page's public interface. docs/app.md describes the fields.

interface AppState {
  step: number;
  steps: number;
  frame_ms: number;
  slowest_frame_ms: number;
  width: 64 | 32 | "js";
  level: string | number;
  error: string | null;
  busy: boolean;
  [field: string]: any;
}

interface OpenRequest {
  files?: Record<string, string>;
  width?: 64 | 32 | "js";
  level?: string | number;
  step?: number;
}

interface Window {
  flambdascope: { open(request?: OpenRequest): Promise<void>; state(): AppState };
}
