format: 1
title: ROCKS
rules: rocks.py
