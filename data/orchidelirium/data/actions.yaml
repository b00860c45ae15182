hand:
  name: Hired hand
  brief: Pay the GM a penny to overcome any obstacle but an orchid. The GM tells the repercussions.
belonging:
  name: Belonging
  brief: Use a belonging and succeed. Then roll 2d6. On a 7 you keep it; otherwise it is gone.
wits:
  name: Test of wits
  brief: Roll 2d6 and succeed on a 7, or on 6–8 if you first tell a fitting anecdote from your past.
sticky:
  name: Sticky situation
  brief: After a failed test, give up a belonging and a hired hand to succeed, or lose a belonging and fail.
luck:
  name: Out of luck
  brief: Fail a test with no belongings and you die. Draw five cards for a new hunter, without pennies.
