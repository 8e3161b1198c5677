import sys

cents = int(input("Change owed, in cents: "))
if cents < 0:
    print("The amount cannot be negative.")
    sys.exit(1)
coins = 0
for value in (25, 10, 5, 1):
    coins += cents // value
    cents %= value
print(coins, "coins")
