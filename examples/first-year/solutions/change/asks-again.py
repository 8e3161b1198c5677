cents = -1
while cents < 0:
    cents = int(input("Cents: "))
print(cents // 25 + cents % 25 // 10 + cents % 25 % 10 // 5 + cents % 5, "coins")
