//! The table of the native AI's keywords. To add one, give it a row and a function.

use locobas_basic::extension::Command;

use super::{Ai, blocks, connect4, game, maze, puzzle, search, solution, table, tetris, tictactoe};

pub(super) static COMMANDS: &[Command<Ai>] = &[
    Command {
        name: "TTT.MOVE",
        arguments: "board$,@square[,@value]",
        help: "Gives the best square in tic-tac-toe, or 0 if the game is over. The value is 1, 0 or -1 as the \
               side to move wins, draws or loses.",
        run: tictactoe::best_move,
    },
    Command {
        name: "TTT.RATE",
        arguments: "board$,square,@value",
        help: "Gives 1, 0 or -1 as the side that takes this square wins, draws or loses.",
        run: tictactoe::rate,
    },
    Command {
        name: "C4.MOVE",
        arguments: "moves$,depth,@column[,@value]",
        help: "Gives a column in Connect Four, or 0 if the game is over. It searches to the depth, or exactly if \
               that is 0. The value is a score if the result is forced, and otherwise a guess below 0.5.",
        run: connect4::best_move,
    },
    Command {
        name: "PUZZLE.SOLVE",
        arguments: "start$,goal$,@n",
        help: "Solves an 8-puzzle or a 15-puzzle. Gives the number of steps, or -1 if it is impossible.",
        run: puzzle::solve,
    },
    Command {
        name: "PUZZLE.SHUFFLE",
        arguments: "goal$,steps,@start$",
        help: "Makes a puzzle by so many random slides from the goal.",
        run: puzzle::shuffle,
    },
    Command {
        name: "MAZE.SOLVE",
        arguments: "@rows$(first),height,@n",
        help: "Finds the way from S to G between walls of #. Gives the number of steps, or -1 if there is none.",
        run: maze::solve,
    },
    Command {
        name: "MAZE.MAKE",
        arguments: "@rows$(first),width,height[,loops]",
        help: "Makes a random maze. It has a single route unless some loops are asked for.",
        run: maze::make,
    },
    Command {
        name: "BLOCKS.SOLVE",
        arguments: "start$,goal$,@n",
        help: "Plans how to restack blocks, written as towers or as relations. Gives the number of steps.",
        run: blocks::solve,
    },
    Command {
        name: "BLOCKS.FACTS",
        arguments: "state$,@facts$",
        help: "Gives the ON, CLEAR and HOLD relations of a state.",
        run: blocks::facts,
    },
    Command {
        name: "BLOCKS.APPLY",
        arguments: "state$,operator$,@result$",
        help: "Gives the state after REMOVE A or PUT A ON B, or an empty string if a precondition fails.",
        run: blocks::apply,
    },
    Command {
        name: "TABLE.CLEAR",
        arguments: "",
        help: "Empties the table of operators.",
        run: table::clear,
    },
    Command {
        name: "TABLE.ADD",
        arguments: "state$,operator$,result$[,cost]",
        help: "Adds a row to the table: this operator turns one state into the other, at a cost of 1 if none \
               is given.",
        run: table::add,
    },
    Command {
        name: "TABLE.ESTIMATE",
        arguments: "state$,h",
        help: "Guesses the cost from a state of the table to the goal, for greedy, astar and idastar.",
        run: table::estimate,
    },
    Command {
        name: "TABLE.SOLVE",
        arguments: "start$,goal$,@n",
        help: "Searches the table for a way to the goal. Gives the number of steps, or -1 if there is none.",
        run: table::solve,
    },
    Command {
        name: "SEARCH.START",
        arguments: "start$",
        help: "Begins to search a problem that the listing describes, with the method of |AI.METHOD.",
        run: search::start,
    },
    Command {
        name: "SEARCH.NEXT",
        arguments: "@state$",
        help: "Gives the next state to test and expand, or an empty string when none is left.",
        run: search::next,
    },
    Command {
        name: "SEARCH.ADD",
        arguments: "operator$,result$[,cost[,estimate]]",
        help: "Gives a successor of that state. The cost is 1 if absent, and the estimate, of the cost from there \
               to a goal, is 0.",
        run: search::add,
    },
    Command {
        name: "SEARCH.FOUND",
        arguments: "@n",
        help: "Says that the state is a goal, which ends the search. Gives the number of steps.",
        run: search::found,
    },
    Command {
        name: "GAME.METHOD",
        arguments: "name$",
        help: "Chooses the search of later games: minimax, alphabeta or mcts.",
        run: game::method,
    },
    Command {
        name: "GAME.START",
        arguments: "state$,limit",
        help: "Begins to choose a move in a game that the listing describes. The limit is a depth, or for mcts \
               a number of playouts.",
        run: game::start,
    },
    Command {
        name: "GAME.NEXT",
        arguments: "@state$[,@left]",
        help: "Gives a state to describe and the depth left below it, or an empty string when the search is \
               over.",
        run: game::next,
    },
    Command {
        name: "GAME.MOVE",
        arguments: "name$,result$",
        help: "Gives one legal move from that state, and the state after it.",
        run: game::add_move,
    },
    Command {
        name: "GAME.VALUE",
        arguments: "v",
        help: "Gives the state's worth to the side that is to move, instead of its moves, when the game is over \
               or no depth is left.",
        run: game::value,
    },
    Command {
        name: "GAME.BEST",
        arguments: "@name$[,@value]",
        help: "Gives the chosen move, and its worth to the side that plays it.",
        run: game::best,
    },
    Command {
        name: "GAME.WHY",
        arguments: "k,@name$,@kind$,@value[,@effort]",
        help: "Gives the k-th move that the search had to choose from, its worth, and the states or playouts \
               spent on it. The kind is \"exact\", \"at most\", \"mean\" or \"not searched\". The move is empty \
               after the last.",
        run: game::why,
    },
    Command {
        name: "TETRIS.MOVE",
        arguments: "@rows%(0),height,piece$,next$,@n",
        help: "Plans a move, and gives the number of its keys for |AI.STEP, or -1 if nothing fits. Row 0 is \
               the floor and bit 0 the left column. next$ may be empty.",
        run: tetris::plan,
    },
    Command {
        name: "TETRIS.WHY",
        arguments: "@f(0)[,@w(0)[,@total]]",
        help: "Gives the nine features of the last planned move, their weights, and the evaluator's score for it.",
        run: tetris::why,
    },
    Command {
        name: "TETRIS.RANKED",
        arguments: "k,@keys$[,@value[,@risk]]",
        help: "Gives the keys of the k-th best placement in the last plan, or an empty string after the last. The risk, \
               from 0 to 1, comes only from a network.",
        run: tetris::ranked,
    },
    Command {
        name: "TETRIS.FEATURES",
        arguments: "@rows%(0),height,@f(0)",
        help: "Gives the nine features of a board. The first two describe a move, so they are 0.",
        run: tetris::features,
    },
    Command {
        name: "TETRIS.SEARCH",
        arguments: "name$[,best]",
        help: "Chooses how far moves look ahead: one, two or expect, from so many of the best placements.",
        run: tetris::search,
    },
    Command {
        name: "TETRIS.EVALUATOR",
        arguments: "name$",
        help: "Chooses an evaluator by name.",
        run: tetris::choose,
    },
    Command {
        name: "TETRIS.EVALUATORS",
        arguments: "k,@name$",
        help: "Gives an evaluator's name, counting from 1, or an empty string after the last.",
        run: tetris::list,
    },
    Command {
        name: "TETRIS.CHOSEN",
        arguments: "@name$",
        help: "Gives the name of the chosen evaluator.",
        run: tetris::chosen,
    },
    Command {
        name: "TETRIS.WEIGHTS",
        arguments: "@w(0),count",
        help: "Defines and chooses the evaluator \"custom\", from the first 1 to 9 weights.",
        run: tetris::weights,
    },
    Command {
        name: "AI.METHOD",
        arguments: "name$",
        help: "Chooses the search of later solves: best, bfs, dfs, greedy, ucs, astar or idastar.",
        run: solution::method,
    },
    Command {
        name: "AI.STEP",
        arguments: "k,@operator$",
        help: "Gives a step of the last solution, counting from 1.",
        run: solution::step,
    },
    Command {
        name: "AI.STATE",
        arguments: "k,@state$",
        help: "Gives the state after k steps of the last solution; 0 is the start.",
        run: solution::state,
    },
    Command {
        name: "AI.COST",
        arguments: "@c",
        help: "Gives the cost of the last solution, or -1 if there is none.",
        run: solution::cost,
    },
    Command {
        name: "AI.STATS",
        arguments: "@expanded,@microseconds",
        help: "Gives the states that the last search expanded, and the machine time that it was charged.",
        run: solution::stats,
    },
    Command {
        name: "AI.VISITED",
        arguments: "k,@state$",
        help: "Gives a state that the last search expanded, counting from 1.",
        run: solution::visited,
    },
];
