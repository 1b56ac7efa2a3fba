// The queues that LeetCode supplies to JavaScript, with the interface of datastructures-js.
"use strict";

class Queue {
  #items;
  #head = 0;
  constructor(items = []) { this.#items = [...items]; }
  static fromArray(items) { return new Queue(items); }
  enqueue(item) { this.#items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.#items[this.#head++]; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.#items[this.#head]; }
  back() { return this.isEmpty() ? null : this.#items.at(-1); }
  size() { return this.#items.length - this.#head; }
  isEmpty() { return this.size() === 0; }
  toArray() { return this.#items.slice(this.#head); }
  clone() { return new Queue(this.toArray()); }
  clear() { this.#head = this.#items.length; }
}

class Deque {
  #items = new Map();
  #head = 0;
  constructor(items = []) { items.forEach((item) => this.pushBack(item)); }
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
  clear() { this.#items.clear(); }
}

/** A binary heap of `{ element, priority }`. */
class PriorityQueue {
  #heap = [];
  #compare;
  #priorityOf;
  #givesEntries;

  /** `order` is a comparator, or `{ compare }`; the rest is for the two subclasses. */
  constructor(order, items = [], { sign = 0, givesEntries = false } = {}) {
    const compare = order?.compare ?? (sign === 0 ? order : undefined);
    this.#priorityOf = order?.priority ?? (sign !== 0 && typeof order === "function" ? order : (element) => element);
    this.#compare = compare
      ? (a, b) => compare(a.element, b.element)
      : (a, b) => sign * ((a.priority > b.priority) - (a.priority < b.priority));
    this.#givesEntries = !compare && (order?.priority !== undefined || (givesEntries && !order));
    items.forEach((item) => this.enqueue(item));
  }

  static fromArray(items, order) { return new this(order, items); }

  enqueue(element, priority) {
    this.#givesEntries ||= priority !== undefined;
    const heap = this.#heap;
    const entry = { priority: priority ?? this.#priorityOf(element), element };
    let at = heap.length;
    for (; at > 0 && this.#compare(heap[(at - 1) >> 1], entry) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = entry;
    return this;
  }

  dequeue() {
    const heap = this.#heap;
    const [first, last] = [this.front(), heap.pop()];
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    if (heap.length > 0) heap[at] = last;
    return first;
  }

  #show(entry) { return this.#givesEntries ? entry : entry.element; }
  push(element) { return this.enqueue(element); }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.#show(this.#heap[0]); }
  back() { return this.toArray().at(-1) ?? null; }
  size() { return this.#heap.length; }
  isEmpty() { return this.size() === 0; }
  toArray() { return [...this.#heap].sort(this.#compare).map((entry) => this.#show(entry)); }
  clear() { this.#heap = []; }
  *[Symbol.iterator]() { while (!this.isEmpty()) yield this.dequeue(); }
}

/**
 * An older version of the library gave `{ element, priority }` where the present one gives the
 * element. Where the calls do not show which one a solution was written for, its text does.
 */
module.exports = (source) => {
  const givesEntries = /\.element\b|\{\s*element\b/.test(source);
  const ordered = (sign) =>
    class extends PriorityQueue {
      constructor(order, items) { super(order, items, { sign, givesEntries }); }
    };
  return { Queue, Deque, PriorityQueue, MinPriorityQueue: ordered(1), MaxPriorityQueue: ordered(-1) };
};
