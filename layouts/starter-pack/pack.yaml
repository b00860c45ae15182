format: 1
name: My Game
language: en-GB
theme: victorian # or modern, or zine

# Each document is drawn by the file of its name in layouts/.
documents:
  booklet: {fold: saddle}
  character: {output: character-sheet, shape: character}
