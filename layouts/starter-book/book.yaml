title: The Drowned Bell
subtitle: A small game for one evening
author: Your Name
language: en
dialect: commonmark # or obsidian, in which every line end is a line break
theme: victorian # or modern, zine
page-size: half # of the paper; or sheet, a5, 6x9in
contents: [1, 2, stat-blocks] # the heading levels to list

# The chapters, in order. Without this list, every file here is taken, by name.
files:
  - 1-rules.md
  - 2-adventure.md
