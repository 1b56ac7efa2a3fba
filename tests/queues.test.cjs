// Our queues against the real packages, on random calls. .ci/tools installs those.
"use strict";

const assert = require("node:assert");
const test = require("node:test");
const { Queue, Deque, priorityQueues } = require("../crates/cli/src/external/languages/queues.cjs");

let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
// The packages leave the order of equal priorities open, so no two are equal.
let made = 0;
const number = () => below(1000) + ++made / 1e7;
const isSmall = (item) => (item[0] ?? item) < 300;

/** Makes the same calls on both, and compares all that they give but the queue itself. */
function agree(real, ours, calls) {
  const names = Object.keys(calls);
  for (let step = 0; step < 3000; step++) {
    const name = names[below(names.length)];
    if (name === "clear" && below(20) > 0) continue;
    const values = calls[name]();
    const [expected, actual] = [real, ours].map((queue) => {
      const result = queue[name](...values);
      return result === queue ? "itself" : (result?.toArray?.() ?? result);
    });
    assert.deepStrictEqual(actual, expected, name);
  }
}

const plain = (names) => Object.fromEntries(names.split(" ").map((name) => [name, () => []]));
const methods = (type) => (type ? [...Object.getOwnPropertyNames(type), ...methods(Object.getPrototypeOf(type))] : []);

function hasEveryMethod(real, ours) {
  for (const name of [...methods(real), ...methods(real.prototype)].filter((name) => !name.startsWith("_"))) {
    assert.ok(name in ours || name in ours.prototype || ["caller", "arguments"].includes(name), name);
  }
}

test("Queue and Deque", () => {
  const real = { ...require("@datastructures-js/queue"), ...require("@datastructures-js/deque") };
  const [one, shared] = [() => [number()], plain("front back size isEmpty toArray clone clear")];
  agree(real.Queue.fromArray([1, 2]), Queue.fromArray([1, 2]), { enqueue: one, push: one, contains: () => [isSmall], ...plain("dequeue pop"), ...shared });
  agree(new real.Deque(), new Deque(), { pushFront: one, pushBack: one, ...plain("popFront size isEmpty toArray clear") });
  agree(new real.Deque([1]), new Deque([1]), { pushBack: one, ...plain("popBack"), ...shared });
  hasEveryMethod(real.Queue, Queue);
  hasEveryMethod(real.Deque, Deque);
});

const compare = (a, b) => a[0] - b[0];
const first = (item) => item[0];
const pair = () => [[number()]];
const both = plain("dequeue front size isEmpty toArray clear");

for (const type of ["MinPriorityQueue", "MaxPriorityQueue", "PriorityQueue"]) {
  const isOrdered = type !== "PriorityQueue";

  test(`${type}, version 5`, () => {
    const [real, ours] = [require("version5")[type], priorityQueues(true)[type]];
    const tryWith = (make, enqueue) => agree(make(real), make(ours), { enqueue, ...both });
    tryWith((Type) => new Type({ compare }), pair);
    if (isOrdered) {
      tryWith((Type) => new Type({ priority: first }), pair);
      tryWith((Type) => new Type(), () => [number()]);
      tryWith((Type) => new Type(), () => ["element", number()]);
      tryWith((Type) => Type.from([["element", 5]]), () => [[1], number()]);
    }
    hasEveryMethod(real, ours);
  });

  test(`${type}, version 6`, () => {
    const [real, ours] = [require("version6")[type], priorityQueues(false)[type]];
    const more = { remove: () => [isSmall], contains: () => [isSmall], ...plain("pop fix"), ...both };
    const tryWith = (make, enqueue) => agree(make(real), make(ours), { enqueue, push: enqueue, ...more });
    const order = isOrdered ? first : compare;
    tryWith((Type) => new Type(order), () => [[number()], 5]);
    tryWith((Type) => Type.fromArray([[3], [1], [2]], order), pair);
    if (isOrdered) {
      tryWith((Type) => new Type({ compare }), pair);
      tryWith((Type) => new Type(), () => [number(), 5]);
    }
    assert.deepStrictEqual([...new ours(order, [[2], [1]])], [...new real(order, [[2], [1]])]);
    hasEveryMethod(real, ours);
  });
}
