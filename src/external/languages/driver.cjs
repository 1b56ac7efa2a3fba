// Calls a JavaScript solution for gridfuzz. The protocol is described in program.rs.
"use strict";

const fs = require("node:fs");
const { Console } = require("node:console");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { Writable } = require("node:stream");
const { inspect } = require("node:util");
const vm = require("node:vm");
const queuesFor = require("./queues.cjs");

const [path, owner, name, home] = process.argv.splice(2);
const inPlace = process.env.GRIDFUZZ_IN_PLACE;
const source = fs.readFileSync(path, "utf8");
const queues = queuesFor(source);

/** Writes it all before returning, where `process.stdout` might queue it. */
function writeAll(descriptor, data) {
  const bytes = Buffer.from(data);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += fs.writeSync(descriptor, bytes, done);
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

let isLoaded = false;

/** A module that is not at hand. The file's own tests may use it; the solution may not. */
function standIn(error) {
  const use = () => {
    if (isLoaded) throw error;
    return proxy;
  };
  const proxy = new Proxy(function () {}, { get: use, apply: use, construct: use });
  return proxy;
}

/** Runs the file. Gives a way to reach the function, and what the file threw, if anything. */
function load() {
  const module = { exports: {} };
  const requireAtHome = createRequire(join(home, path));
  const require = (id) => {
    try {
      return id.startsWith("@datastructures-js/") ? queues : requireAtHome(id);
    } catch (error) {
      return standIn(error);
    }
  };
  // Registered first, so that the file's names can be reached even if it throws halfway.
  const body = vm.compileFunction(`__reach(name => eval(name));${source}`, ["__reach", "require", "module", "exports"], {
    filename: path,
  });
  let reach;
  let failure;
  const exit = process.exit;
  process.exit = () => {
    throw new Error("the file calls process.exit");
  };
  try {
    body((evaluate) => (reach = evaluate), require, module, module.exports);
  } catch (error) {
    failure = error;
  }
  process.exit = exit;
  isLoaded = true;

  const lookUp = (key) => (reach(`typeof ${key}`) === "function" ? reach(key) : (module.exports[key] ?? module.exports));
  let found;
  try {
    found = lookUp(owner || name);
  } catch (error) {
    throw failure ?? error;
  }
  if (typeof found !== "function") throw failure ?? new Error(`${owner || name} cannot be reached from the top level`);
  const solve = !owner ? found : (...values) => (found[name] ? found : new found())[name](...values);
  return { solve, failure };
}

function encode(answer) {
  if (typeof answer === "bigint") return String(answer);
  const plain = (_, value) => {
    if (ArrayBuffer.isView(value) || value instanceof Set) return Array.from(value);
    const isOdd = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
    return isOdd ? inspect(value) : value;
  };
  return JSON.stringify(answer, plain) ?? JSON.stringify(inspect(answer));
}

function* lines(descriptor) {
  const buffer = Buffer.alloc(1 << 16);
  let line = "";
  for (let length; (length = fs.readSync(descriptor, buffer)) > 0; ) {
    line += buffer.toString("latin1", 0, length);
    if (buffer[length - 1] === "\n".charCodeAt(0)) {
      yield line;
      line = "";
    }
  }
}

const printer = new Writable();
// A stream would keep a callback for every print until the loop below ends.
printer.write = process.stdout.write = process.stderr.write = (text) => (writeAll(1, text), true);
const console = new Console({ stdout: printer, ignoreErrors: false });
Object.assign(globalThis, queues, { console });

let solve;
let failure;
try {
  ({ solve, failure } = load());
} catch (error) {
  console.error(error?.stack ?? error);
  process.exit(1);
}
const replies = fs.openSync(process.env.GRIDFUZZ_OUT, "w");
const requests = fs.openSync(process.env.GRIDFUZZ_IN, "r");
writeAll(replies, "ready\n");
for (const request of lines(requests)) {
  const values = JSON.parse(request);
  // A number is exact only up to 2^53, which has 16 digits.
  if (/\d{16}/.test(request) && values.flat(2).some((value) => Number.isInteger(value) && !Number.isSafeInteger(value))) {
    writeAll(replies, "~\n");
    continue;
  }
  try {
    const answer = solve(...values);
    writeAll(replies, `= ${encode(inPlace === undefined ? answer : values[inPlace])}\n`);
  } catch (error) {
    // After a file that stopped halfway, or without a module, the fault may not be the function's.
    const lacksModule = error?.code === "MODULE_NOT_FOUND" || error?.message === "_ is not defined";
    const isMissing = failure !== undefined || lacksModule;
    console.error(...(failure ? [failure, "\n"] : []), error);
    writeAll(replies, isMissing ? "?\n" : "!\n");
  }
}
process.exit(0);
