# What a player may write in a character file. The starter, the checks and the form all come from this.
character:
  fields:
    name: {help: "What are you called?"}
    gear: {choices: gear, help: "What do you carry?"}
    fear: {help: "What do you hope not to see?"}
  example: {name: Wren, gear: Lantern, fear: A fourth tent.}
