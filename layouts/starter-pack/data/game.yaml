# Layouts and prose print these as {{ game.title }} and so on.
title: My Game
subtitle: A short game about a long night
author: Your name here
