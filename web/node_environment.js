// Gives a program that runs under node the real environment, which Emscripten otherwise makes up.
/* global Module, ENV, process */

Module.preRun = [() => Object.assign(ENV, process.env)];
