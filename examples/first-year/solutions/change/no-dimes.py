import sys

cents = int(input("How much? "))
if cents < 0:
    print("The amount cannot be negative.")
    sys.exit(1)
coins = 0
for value in (25, 5, 1):
    coins += cents // value
    cents %= value
print(coins, "coins")
