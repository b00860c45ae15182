# How `printkit character --deal N` makes a party. Each field is dealt to every player before the next.
most: 5 # six at the table, and one is the GM

fields:
  first_name: {deal: names.first, keep: no}
  last_name: {deal: names.last, keep: no}
  name: "{{ first_name }} {{ last_name }}"

  profession:
    roll: 2d6
    as: "{{ professions[it] }}"

  # One deck for the whole party. The aces are orchids, and are not among the ranks.
  belongings:
    deal: {suit: suits|keys, rank: ranks}
    count: 10 if players == 1 else 5
    as:
      name: "{{ belongings[it.suit][it.rank].name }}"
      card: "{{ it.rank }}{{ suits[it.suit].symbol }}"

  pennies: {share: 6}

  # Two hunters may hire the same trade.
  hired_hands:
    deal: hands
    count: pennies
    shared: no
    as: "{{ it.name }}"
