format: 1
name: Cinder Wake
theme: cinder
documents:
  booklet: {fold: saddle}
  deck-plan: {fold: tile}
decks:
  unit-cards: {from: {unit: "{{ units | map(attribute='name') | list }}"}, layout: unit-card}
  tokens: {from: data/tokens.csv, layout: token}
standees:
  standees: {from: data/standees.csv}
