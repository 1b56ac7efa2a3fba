// The packages that a solution requires, or that LeetCode supplies unasked. One that is installed
// comes first, then ours, and for any other a stand-in that fails once the solution uses it.
"use strict";

const { createRequire } = require("node:module");
const { Queue, Deque, priorityQueues } = require("./queues.cjs");

const FAMILY = "@datastructures-js/";
const SUPPLIED = {
  "priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  queue: ["Queue"],
  deque: ["Deque"],
  heap: ["Heap", "MinHeap", "MaxHeap"],
  "linked-list": ["LinkedList", "LinkedListNode", "DoublyLinkedList", "DoublyLinkedListNode"],
  set: ["EnhancedSet"],
  stack: ["Stack"],
};
/** Marks of version 5 of the priority queues: reading an entry, and the calls that 6 lacks. */
const READS_ENTRIES = /\.(element|priority)\b|[{,]\s*(element|priority)\s*[,}:]|\[["'](element|priority)["']\]/;
const CALLS_VERSION_5 = /PriorityQueue(\.from\(|\(\s*\{\s*priority)|new PriorityQueue\(\s*\{/;

/** What a test runner or a judge's script supplies. */
const LACKS_A_RUNNER = /^(describe|it|test|suite|expect|assert|(before|after)(Each|All)?|jest|fs|readline|print|window) is not/;

/** Whether it was thrown for want of a test runner, a file or input, or to end a script. */
const needsItsProject = (error) => ["ENOENT", "SCRIPT"].includes(error?.code) || LACKS_A_RUNNER.test(error?.message);

/** `path` is where the solution lies, since its packages are installed there or above. */
module.exports = function packagesFor(source, path) {
  const requireAtHome = createRequire(path);
  const readsEntries = READS_ENTRIES.test(source.replace(/\/\/.*|\/\*[^]*?\*\//g, ""));
  const isForVersion5 = CALLS_VERSION_5.test(source) || (readsEntries && /PriorityQueue(<.*>|\s*)\(\s*\)/.test(source));
  const ours = { [`${FAMILY}priority-queue`]: priorityQueues(readsEntries), [`${FAMILY}queue`]: { Queue }, [`${FAMILY}deque`]: { Deque } };
  const missing = new Set();
  /** What has been thrown at the top level, and so fails every call. */
  const fatal = [];
  let isLoaded = false;

  /** The file's own tests may use it; the solution may not. */
  function standIn(error) {
    const use = () => {
      if (isLoaded) throw error;
      return proxy;
    };
    const proxy = new Proxy(function () {}, { get: use, apply: use, construct: use });
    return proxy;
  }

  function attempt(compute) {
    try {
      return compute();
    } catch (error) {
      if (!needsItsProject(error)) fatal.push(error);
      return standIn(error);
    }
  }

  function require(id) {
    try {
      const installed = requireAtHome(id);
      const isTooNew = id === `${FAMILY}priority-queue` && isForVersion5 && !installed.MinPriorityQueue.from;
      return isTooNew ? ours[id] : installed;
    } catch (error) {
      missing.add(error);
      return ours[id] ?? standIn(error);
    }
  }

  const globals = { _: require("lodash") };
  for (const [name, classes] of Object.entries(SUPPLIED)) {
    const exports = require(FAMILY + name);
    for (const each of classes) globals[each] = exports[each];
  }
  return { globals, require, attempt, fatal, finishLoading: () => (isLoaded = true), isMissing: (error) => missing.has(error) };
};
