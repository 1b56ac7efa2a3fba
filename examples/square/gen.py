import random
import sys

random.seed(int(sys.argv[1]))
m, n = random.randint(1, 5), random.randint(1, 5)
print(m, n)
for _ in range(m):
    print("".join(random.choices(".#", weights=[3, 1], k=n)))
