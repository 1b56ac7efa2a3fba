// Stand-ins for the queues of datastructures-js, where those packages are not installed.
"use strict";

class Queue {
  #items;
  #head = 0;
  constructor(items) { this.#items = Array.isArray(items) ? items : []; }
  static fromArray(items) { return new Queue(items); }
  enqueue(item) { this.#items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.#items[this.#head++]; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.#items[this.#head]; }
  back() { return this.isEmpty() ? null : this.#items.at(-1); }
  size() { return this.#items.length - this.#head; }
  isEmpty() { return this.size() === 0; }
  contains(sought) { return this.toArray().some((item) => (typeof sought === "function" ? sought(item) : item === sought)); }
  toArray() { return this.#items.slice(this.#head); }
  clone() { return new Queue(this.toArray()); }
  clear() { this.#head = this.#items.length; }
}

class Deque {
  #items = new Map();
  #head = 0;
  constructor(items) { if (Array.isArray(items)) items.forEach((item) => this.pushBack(item)); }
  static fromArray(items) { return new Deque(items); }
  pushBack(item) { this.#items.set(this.#head + this.size(), item); return this; }
  pushFront(item) { this.#items.set(--this.#head, item); return this; }
  popBack() { const item = this.back(); this.#items.delete(this.#head + this.size() - 1); return item; }
  popFront() { const item = this.front(); this.#items.delete(this.#head++); return item; }
  front() { return this.#items.get(this.#head) ?? null; }
  back() { return this.#items.get(this.#head + this.size() - 1) ?? null; }
  size() { return this.#items.size; }
  isEmpty() { return this.size() === 0; }
  toArray() { return Array.from({ length: this.size() }, (_, index) => this.#items.get(this.#head + index)); }
  clone() { return new Deque(this.toArray()); }
  clear() { this.#items.clear(); }
}

/** A binary heap. `compare` is above zero if its first argument comes out later. */
class Heap {
  #items = [];
  #compare;
  constructor(compare) { this.#compare = compare; }

  push(item) {
    const items = this.#items;
    let at = items.length;
    for (; at > 0 && this.#compare(items[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1];
    }
    items[at] = item;
  }

  pop() {
    const items = this.#items;
    const [first, last] = [this.first(), items.pop()];
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && this.#compare(items[child], items[child + 1]) > 0) child++;
      if (!(this.#compare(last, items[child]) > 0)) break;
      items[at] = items[child];
    }
    if (items.length > 0) items[at] = last;
    return first;
  }

  first() { return this.#items.length > 0 ? this.#items[0] : null; }
  size() { return this.#items.length; }
  clear() { this.#items = []; }

  /** In the order that they would come out in. A comparator may give true and false, so no `sort`. */
  sorted() {
    const copy = new Heap(this.#compare);
    copy.#items = [...this.#items];
    return this.#items.map(() => copy.pop());
  }
}

/**
 * Versions 5 and 6 of the package in one. The argument of the constructor tells which is meant:
 * a function is version 6, `{ priority }` is version 5, and `{ compare }` is the same in both.
 * Version 5 without `compare` gives `{ priority, element }`, where version 6 gives the element.
 * With no argument only the solution's text can tell, which is what `readsEntries` says.
 */
function priorityQueues(readsEntries) {
  class PriorityQueue {
    #heap;
    /** Only where the queue holds entries. */
    #priorityOf;

    /** `sign` is 1 for the lowest first, and -1 for the highest. */
    constructor(order, values, sign) {
      const by = (key) => (a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b)));
      if (order?.compare || sign === undefined) {
        const compare = order?.compare ?? order;
        if (typeof compare !== "function") throw new Error("a PriorityQueue needs a compare function");
        this.#heap = new Heap(compare);
      } else if (typeof order === "function" || (!order && !readsEntries)) {
        this.#heap = new Heap(by(order || ((element) => element)));
      } else {
        this.#priorityOf = order?.priority ?? Number;
        this.#heap = new Heap(by((entry) => entry.priority));
      }
      values?.forEach((value) => this.enqueue(value));
    }

    static fromArray(values, order) { return new this(order, values); }

    static from(entries) {
      const queue = new this({});
      entries.forEach(([element, priority]) => queue.enqueue(element, priority));
      return queue;
    }

    enqueue(element, priority) {
      this.#heap.push(this.#priorityOf ? { priority: Number(priority ?? this.#priorityOf(element)), element } : element);
      return this;
    }

    remove(isMeant) {
      const removed = [];
      for (const element of [...this]) (isMeant(element) ? removed : this).push(element);
      return removed;
    }

    fix() {
      [...this].forEach((element) => this.enqueue(element));
      return this;
    }

    dequeue() { return this.#heap.pop(); }
    push(element) { return this.enqueue(element); }
    pop() { return this.dequeue(); }
    front() { return this.#heap.first(); }
    back() { return this.toArray().at(-1) ?? null; }
    contains(isMeant) { return this.toArray().some((element) => isMeant(element)); }
    size() { return this.#heap.size(); }
    isEmpty() { return this.size() === 0; }
    toArray() { return this.#heap.sorted(); }
    clear() { this.#heap.clear(); }
    *[Symbol.iterator]() { for (let left = this.size(); left > 0; left--) yield this.dequeue(); }
  }

  const ordered = (sign) =>
    class extends PriorityQueue {
      constructor(order, values) { super(order, values, sign); }
    };
  return { PriorityQueue, MinPriorityQueue: ordered(1), MaxPriorityQueue: ordered(-1) };
}

module.exports = { Queue, Deque, priorityQueues };
