//! The games.

mod blocks;
mod connect4;
mod maze;
mod puzzle;
mod steps;
mod tetris;
mod tictactoe;
mod turn;

use super::Game;

pub const GAMES: &[Game] = &[
    Game {
        name: "tictactoe",
        title: "Tic-tac-toe",
        protocol: "A player reads the board, as X...O...., and prints a square from 1 to 9.",
        player: "tictactoe",
        positions: tictactoe::positions,
        whole_games: Some(tictactoe::play_every_game),
        survival: None,
    },
    Game::of_positions(
        "connect4",
        "Connect Four",
        "A player reads the columns played so far, as 4453, and prints a column from 1 to 7.",
        "player-connect4",
        connect4::positions,
    ),
    Game::of_positions(
        "puzzle",
        "The 8-puzzle",
        "A player reads the start and the goal, as 083264175, and prints where the blank goes, as DDRU.",
        "player-puzzle",
        puzzle::positions,
    ),
    Game::of_positions(
        "maze",
        "Labyrinths",
        "A player reads the number of rows and then each row, and prints the steps, as RRDD.",
        "player-maze",
        maze::positions,
    ),
    Game::of_positions(
        "blocks",
        "The blocks world",
        "A player reads the start and the goal, as CA B, and prints blocks and destinations, as A- BC AB.",
        "player-blocks",
        blocks::positions,
    ),
    Game {
        name: "tetris",
        title: "Tetris",
        protocol: "A player reads the rows, the piece and the next piece, and prints the keys, as ULLD.",
        player: "player-tetris",
        positions: tetris::positions,
        whole_games: None,
        survival: Some(tetris::survival),
    },
];
