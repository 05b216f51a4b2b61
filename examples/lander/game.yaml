format: 1
title: LANDER
rules: lander.py
