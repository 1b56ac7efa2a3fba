// Calls a JavaScript solution for gridfuzz. The protocol is described in child.rs.
"use strict";

const fs = require("node:fs");
const { Console } = require("node:console");
const { join } = require("node:path");
const { Writable } = require("node:stream");
const vm = require("node:vm");
const packagesFor = require("./packages.cjs");

const [path, owner, name, home] = process.argv.splice(2);
const inPlace = process.env.GRIDFUZZ_IN_PLACE;
const source = fs.readFileSync(path, "utf8");
const packages = packagesFor(source, join(home, path));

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

/** Runs the file. Gives a way to reach the function. */
function load() {
  const module = { exports: {} };
  const parameters = ["__reach", "__attempt", "require", "module", "exports"];
  const body = vm.compileFunction(`__reach(name => eval(name));${source}`, parameters, { filename: path });
  let reach;
  const [exit, read] = [process.exit, fs.readFileSync];
  const endScript = () => {
    throw Object.assign(new Error("the file reads standard input or exits"), { code: "SCRIPT" });
  };
  process.exit = endScript;
  fs.readFileSync = (file, ...more) => ([0, "/dev/stdin"].includes(file) ? endScript() : read(file, ...more));
  body((evaluate) => (reach = evaluate), packages.attempt, packages.require, module, module.exports);
  [process.exit, fs.readFileSync] = [exit, read];
  packages.finishLoading();

  const key = owner || name;
  const found = reach(`typeof ${key}`) === "function" ? reach(key) : (module.exports[key] ?? module.exports);
  if (typeof found !== "function") throw new Error(`${key} cannot be reached from the top level`);
  return !owner ? found : (...values) => (found[name] ? found : new found())[name](...values);
}

/** Throws for a value that JSON cannot hold whole. */
function encode(value) {
  if (value === undefined) return '"undefined"';
  if (typeof value === "string") return JSON.stringify(value);
  if (value === null || ["number", "bigint", "boolean"].includes(typeof value)) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set) {
    return `[${Array.from(value, encode)}]`;
  }
  const prototype = Object.getPrototypeOf(value);
  if (prototype && prototype !== Object.prototype) throw new TypeError(`of the type ${prototype.constructor?.name}`);
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${fields.map(([key, item]) => `${JSON.stringify(key)}:${encode(item)}`)}}`;
}

function replyTo(values) {
  let answer;
  try {
    if (packages.fatal.length > 0) throw packages.fatal[0];
    answer = solve(...values);
  } catch (error) {
    console.error(error);
    if (packages.isMissing(error)) return "? needs something that is missing";
    return error instanceof RangeError && error.message.includes("call stack") ? "! stack" : "!";
  }
  try {
    return `= ${encode(inPlace === undefined ? answer : values[inPlace])}`;
  } catch (error) {
    return `= ${error.message}`;
  }
}

function* lines(descriptor) {
  const buffer = Buffer.alloc(1 << 16);
  let line = "";
  for (let length; (length = fs.readSync(descriptor, buffer)) > 0; ) {
    const parts = buffer.toString("latin1", 0, length).split("\n");
    parts[0] = line + parts[0];
    line = parts.pop();
    yield* parts;
  }
}

const printer = new Writable();
// A stream would keep a callback for every print until the loop below ends.
printer.write = process.stdout.write = process.stderr.write = (text) => (writeAll(1, text), true);
const console = new Console({ stdout: printer, ignoreErrors: false });
Object.assign(globalThis, packages.globals, { console });

let solve;
try {
  solve = load();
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
  writeAll(replies, `${replyTo(values)}\n`);
}
process.exit(0);
