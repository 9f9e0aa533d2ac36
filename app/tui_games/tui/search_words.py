"""What else players call things, so that Ctrl+P finds them. Commas separate the names."""

from types import MappingProxyType

FOR_ACTIONS = MappingProxyType(
    {
        "quit": "exit, close, leave, bye, stop playing, exit game, close the app, end, log out",
        "app.back": "return, leave this game, previous screen, cancel, escape",
        "app.help": (
            "?, rules, instructions, manual, how to play, how to move, keys, controls, shortcuts,"
            " keyboard shortcuts, hotkeys, commands, legend, symbols, what is this, guide, docs,"
            " explain, goal, info, objective, faq"
        ),
        "next_theme": "theme, colour, color, colour scheme, color scheme, appearance, skin, look",
        "undo": "take back, go back a move, step back, oops, revert, previous move, last move",
        "redo": "step forward, repeat, undo the undo",
        "new": (
            "restart, reset, start over, start again, retry, try again, play again, clear the"
            " board, fresh, give up, resign, surrender, abandon, forfeit"
        ),
        "restart": "reset, start over, start again, retry, try again, restart level, reset level",
        "rewind": "stuck, checkpoint, go back to where I could win",
        "hint": (
            "tip, clue, help me, stuck, best move, next move, suggest, suggestion, advice, cheat,"
            " which way, what should I do, solution, answer, where is the treasure"
        ),
        "autoplay": (
            "auto, auto play, ai, bot, robot, solve, solver, auto solve, demo, play for me,"
            " watch the computer, automatic"
        ),
        "review": (
            "analyse, analyze, analysis, mistakes, blunders, accuracy, replay, move history,"
            " watch again, what went wrong, evaluate, feedback"
        ),
        "shortest_way": "solution, answer, walkthrough, path, shortest path, best route, par",
        "fog": "fog of war, reveal, reveal map, toggle fog, no fog, darkness, lights, visibility",
        "whole_map": (
            "zoom, zoom in, zoom out, map, minimap, overview, full map, bigger, smaller, scale,"
            " camera, magnify, where am I"
        ),
        "snakes": "enemy, enemies, monsters, danger, threats, hunter, patroller, wanderer",
        "explore": "auto explore, search, scout, wander",
        "prime_run": "sprint, dash, move fast",
        "move('.')": "pass, miss a turn, stay, rest, stand still",
        "skip": "skip, skip level, next level, move on",
        "keep": "keep, save level, add to my levels",
        "next": "next level, continue",
        "copy": "share, share result, share score, clipboard, send to a friend, export, seed",
        "copy_position": "copy, share, share board, copy board, clipboard, export",
        "choose_coach": "coach, difficulty, assist, warnings, trainer, coach on, coach off",
        "exercise": "practise, practice, drill",
        "export": "share, export, download, send to a friend",
        "delete": "remove, erase, clear",
        "details": "rename, name, resize, bigger, smaller, width, height",
        "line": "draw, pen, paint, draw a wall",
        "test": "try, test, try it out",
        "packs": "export, one file, add to a pack, new pack",
        "filter": "filter, unaided",
        "watch": "replay, playback",
    }
)
"""By the action of a binding."""

FOR_PLACES = MappingProxyType(
    {
        "2048": (
            "play, start, continue, resume, continue 2048, tiles, switch game, go to 2048, switch"
            " to 2048"
        ),
        "sizes": (
            "new, new game, new 2048, size, board size, grid size, bigger board, smaller board,"
            " larger, resize, restart, reset, start over, difficulty"
        ),
        "guided": "coach, guided, guide me, teach me, beginner, assisted, tutorial",
        "train": (
            "training, tutorial, learn, lessons, practice, practise, exercises, drills, strategy,"
            " tips, tricks, improve, get better, my mistakes, progress, accuracy, 2048 puzzles"
        ),
        "maze": (
            "play, start, continue, resume, continue maze, labyrinth, switch game, go to the"
            " maze, switch to the maze"
        ),
        "levels": (
            "levels, level select, level list, all levels, choose a level, stages, campaign,"
            " chapters, stars, my levels, custom levels, packs, maps, random maze,"
            " difficulty, harder, easier, next level, previous level, skip"
        ),
        "descent": "endless, survival, infinite, roguelike, floors, dungeon, lamp",
        "editor": (
            "edit, edit level, create, create a level, make a level, make my own maze, build,"
            " design, draw, custom, new level, map editor, level maker, builder"
        ),
        "today": "daily, dailies, daily challenge, challenge, streak, puzzle of the day, calendar",
        "daily-2048": "today, challenge",
        "daily-descent": "today, challenge",
        "daily-puzzle": "today, challenge, puzzle of the day",
        "records": (
            "score, scores, highscores, hiscore, best, best score, top scores, personal best,"
            " records, leaderboard, scoreboard, ranking, stats, statistics, results, wins, totals,"
            " achievements, time, best time, fastest win, progress, profile"
        ),
        "saved": (
            "load, load game, history, past games, old games, previous games, recent,"
            " replay, replays, watch, review, resume, continue, export, share, delete, delete save,"
            " clear data, erase, reset progress, reset scores"
        ),
        "settings": "options, preferences, prefs, config, configure, setup, customise, customize",
        "keys": (
            "keys, controls, keybindings, key bindings, keybinds, bindings, keymap, remap, rebind,"
            " shortcuts, keyboard shortcuts, hotkeys, wasd, vim, hjkl, arrows, reset keys"
        ),
        "rules-2048": "2048 rules, 2048 instructions, 2048 help",
        "rules-maze": "maze rules, maze instructions, maze help, maze legend, pieces, snakes",
        "menu": "home, main menu, start screen, title screen, back to menu, switch game",
    }
)
"""By the name of a place."""

FOR_SETTINGS = MappingProxyType(
    {
        "theme": (
            "colour, color, colour scheme, color scheme, palette, appearance, skin, look, style,"
            " background, display, graphics, accessibility"
        ),
        "motion": (
            "motion, reduce motion, effects, speed, animation speed, faster, slower, slow down,"
            " speed up, disable"
            " animations, accessibility"
        ),
        "size": "default size, grid",
        "coach": "coach, warnings, assist, disable coach",
        "fog": "fog, fog of war, darkness, disable fog",
        "keyboard": "layout, keyboard layout, language, french, russian",
    }
)
"""By the key of a setting."""

FOR_THEMES = MappingProxyType(
    {
        "dark": "dark mode, night, black",
        "light": "light mode, day, white, bright",
        "classic": "ascii, plain, text, retro, no colour, no color, monochrome",
        "paper": "original, beige, cream",
        "colour-blind": "color blind, colourblind, colorblind, high contrast, accessibility",
    }
)

ANSWERS = MappingProxyType(
    {
        "Saving: every move is saved as you make it": "save, save game, autosave, save progress",
        "Pause: the game waits for you, so just stop": "break, timer, clock, stop the clock",
        "Sound: these games have none": "audio, music, mute, volume, sound effects",
        "Open a file: drop it on this window, or paste it": (
            "import, import a level, load a file, load a level, paste, code, shared game, upload"
        ),
        "Mouse: click any key or cell, or drag the tiles": "click, swipe, touch, trackpad",
        "Screen readers: start with tui-games --plain": "accessibility, blind, line mode, speech",
        "Seed: start with tui-games 2048 --seed 7": "set seed, enter a seed, same game, rng",
        "Text size: use your terminal's own zoom": "font, font size, full screen, fullscreen",
    }
)
"""Things that players look for, and that need no command. Each is answered in the list itself."""
