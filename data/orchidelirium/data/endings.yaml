- question: Is the source kept from your rivals?
  test: Each hunter attempts one action, and more than half the party must succeed.
- question: Does your share survive the voyage?
  test: Each hunter rolls 2d6. On 6–8, that hunter's plants arrive alive.
- question: Do you go home, or stay?
  test: No dice. Each player tells what becomes of their hunter.
