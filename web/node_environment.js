// Gives a program that runs under node the real environment and terminals, which Emscripten otherwise makes up.
/* global Module, ENV, FS, process, require */

Module.preRun = [() => Object.assign(ENV, process.env)];
Module.onRuntimeInitialized = () => {
  for (const descriptor of [0, 1, 2]) FS.getStream(descriptor).tty = require("node:tty").isatty(descriptor);
};
