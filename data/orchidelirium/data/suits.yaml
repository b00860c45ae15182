treasure:
  name: Diamonds
  symbol: ♦
  red: yes
  belongings: Treasures
  remark: are for bribing, trading and weeping over.
  secret: A Treasure to Die For
  decides: Choose a precious object, worth more than the hunters' necks.
truth:
  name: Hearts
  symbol: ♥
  red: yes
  belongings: Supplies
  remark: keep body and soul on speaking terms.
  secret: A Shocking Truth
  decides: Settle what really lies behind one of the other three secrets.
curse:
  name: Spades
  symbol: ♠
  red: no
  belongings: Weapons
  remark: settle arguments, and start others.
  secret: A Monstrous Curse
  decides: Devise a curse, and its toll on place, adversary and visitors.
wonder:
  name: Clubs
  symbol: ♣
  red: no
  belongings: Equipment
  remark: is what the man in the shop said you would need.
  secret: An Uncanny Wonder
  decides: Imagine an impossible sight, and the way it makes itself known.
