interface Tree { height: number }

function cutOffTree(forest: number[][]): number {
  return (forest as unknown as Tree[][])[forest.length][0].height;
}
