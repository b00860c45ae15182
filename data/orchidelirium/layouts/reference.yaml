use: [house, tables]
title: "{{ game.title }}: GM reference"
margin: 11mm 10mm
headroom: 0
document:
  - spread: [{part: gm-reference}]
