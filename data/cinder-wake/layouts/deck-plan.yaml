use: house
title: "{{ game.title }}: deck plan"
page-size: 28.5x9.8in
margin: 0
trimmed: yes
true-size: yes
reflow: no
size: 12pt
document:
  - page: [{part: ship, with: {square: 72}}]
