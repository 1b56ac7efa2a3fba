m, n = map(int, input().split())
cells = {(r, c): cell for r in range(m) for c, cell in enumerate(input()) if cell != "#"}
hops = [(y, x) for y in range(-2, 3) for x in range(-2, 3) if abs(y * x) == 2]
front = {at for at in cells if cells[at] == "S"}
count = 0
while front and "G" not in [cells.pop(at) for at in front]:
    front = {(r + y, c + x) for r, c in front for y, x in hops if (r + y, c + x) in cells}
    count += 1
print(count if front else -1)
