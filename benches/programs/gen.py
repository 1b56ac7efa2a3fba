import random
import sys

random.seed(int(sys.argv[1]))
m, n = random.randint(1, 5), random.randint(1, 5)
print(m, n)
for _ in range(m):
    print(*random.choices(range(3), k=n))
