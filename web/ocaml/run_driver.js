// Runs OCaml's front end for process_front_end.cpp. Linked into every module that holds the compiler, so it
// sees that module's `Module` and `FS`: files in memory in the worker, and real ones under node.
/* global Module, FS, ENVIRONMENT_IS_NODE, createOcamlRuntime, __dirname */

/** @typedef {{wasmBinary: Bytes, compiled: WebAssembly.Module, files: [string, Uint8Array][]}} Installation */

/** Read once for each folder. While `compiled` lives, V8 reuses its optimised code for the same bytes.
 * @type {Map<string, Installation>} */
const installations = new Map();

/** @param {string} folder @returns {Installation} */
function readInstallation(folder) {
  const interfaces = FS.readdir(`${folder}/stdlib`).filter((name) => name.endsWith(".cmi"));
  const paths = ["driver.byte", ...interfaces.map((name) => `stdlib/${name}`)];
  const wasmBinary = FS.readFile(`${folder}/ocaml_runtime.wasm`);
  return {
    wasmBinary,
    compiled: new WebAssembly.Module(wasmBinary),
    files: paths.map((path) => [`/${path}`, FS.readFile(`${folder}/${path}`)]),
  };
}

/** @param {Installation} installation @returns {OcamlRuntime} */
function instantiate({ wasmBinary, files }) {
  // The factory fills in its argument before it returns, because it is built to compile synchronously.
  const ocaml = /** @type {OcamlRuntime} */ ({ wasmBinary });
  createOcamlRuntime(ocaml);
  ocaml.FS.mkdir("/stdlib");
  for (const [path, bytes] of files) ocaml.FS.writeFile(path, bytes, { canOwn: true });
  return ocaml;
}

Module.libraryFolder = ENVIRONMENT_IS_NODE ? `${__dirname}/../lib/flambdascope` : "/lib/flambdascope";

Module.runDriver = (folder, input) => {
  try {
    const installation = installations.get(folder) ?? readInstallation(folder);
    installations.set(folder, installation);
    const { FS: files, callMain } = instantiate(installation);

    // As in a shell: a file takes the lowest descriptor that is free.
    files.writeFile("/0", input, { canOwn: true });
    for (const descriptor of [0, 1, 2]) {
      files.close(files.getStream(descriptor));
      files.open(`/${descriptor}`, descriptor === 0 ? "r" : "w");
    }
    const status = callMain(["/driver.byte", "/stdlib"]);
    return { status, output: files.readFile("/1"), errors: files.readFile("/2") };
  } catch (error) {
    // To the caller, an instance that cannot start or that traps is a process that crashed.
    return { status: 127, output: "", errors: error instanceof Error ? error.message : `cannot read ${folder}` };
  }
};
