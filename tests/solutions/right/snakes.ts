import type { Board } from "./types";

enum Square {
  Plain = -1,
  Nowhere,
  First,
}

class Game {
  constructor(private readonly board: Board, public side: number = board.length) {}

  destination(square: number): number {
    const [row, along] = [Math.floor((square - 1) / this.side), (square - 1) % this.side];
    const jump = <number>this.board[this.side - 1 - row][row % 2 ? this.side - 1 - along : along];
    return jump === Square.Plain ? square : jump;
  }
}

export function snakesAndLadders(board: number[][]): number {
  const game = new Game(board);
  const rolls = new Map<number, number>([[Square.First, 0]]);
  const waiting = new Queue<number>([Square.First]);
  while (!waiting.isEmpty()) {
    const square = waiting.dequeue()!;
    for (let next = square + 1; next <= Math.min(square + 6, game.side ** 2); next++) {
      const end = game.destination(next);
      if (!rolls.has(end)) {
        rolls.set(end, rolls.get(square)! + 1);
        waiting.enqueue(end);
      }
    }
  }
  return rolls.get(game.side ** 2) ?? -1;
}
