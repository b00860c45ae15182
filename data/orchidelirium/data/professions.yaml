2: Accountant
3: Soldier/Sailor
4: Barrister/Law Clerk
5: Revolutionary
6: Reporter/Author
7: Gardener
8: Schoolmaster/Schoolmistress
9: Dilettante/Aristocrat
10: Doctor/Nurse
11: Theologian/Clergyman
12: Physician/Surgeon
