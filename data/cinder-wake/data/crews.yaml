- name: The Widows of Skerry
  ladder: F1
  commission: Purser's office
  about: The line owes them eleven pensions. They have stopped writing letters about it.
  special:
    Shoulder to shoulder: A Widow next to another adds 1 to her Guard rolls.
  advice: Stay in pairs, and let others fetch things for you to hook.
- name: The Revenue
  ladder: U1
  commission: Galley
  about: There is brandy in the flour bins, and no fire has yet been held to cancel a duty.
  special:
    Steady: A figure that has not moved in this go adds 1 to its rolls to shoot.
  advice: Find a long, clear deck, and wait for the traffic.
- name: The Underwriters
  ladder: F9
  commission: Mail room
  about: They insured her on Tuesday. The policy is in the mail, and must not arrive.
  special:
    Proofed: Their suits ignore hits from fire, though not from the Stoker.
  advice: You are slow, so go straight for the pay chests, through the flames.
- name: The Mudlarks
  ladder: U9
  commission: Saloon
  about: None of them has ever seen a fish knife. They mean to have the set.
  special:
    Slip through: They may move through windows, and leave an enemy's side without a parting blow.
  advice: Never fight fair, or at all. Be on your second trip while they argue.
