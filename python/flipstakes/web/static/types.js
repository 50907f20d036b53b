// What the server sends and takes. scripts/page_types.py writes this from Python.

/**
 * @typedef {object} OthelloPracticeState
 * @property {"drill" | "due" | "lesson" | "missed" | "mistakes" | "puzzles"} deck
 * @property {string} title
 * @property {string} origin
 * @property {number} index
 * @property {Array<"missed" | "solved" | null>} outcomes
 * @property {string} source
 * @property {string | null} grade
 * @property {"black" | "white"} side
 * @property {Record<"black" | "white", string>} names
 * @property {Array<string>} boards
 * @property {Array<string>} moves
 * @property {Array<string>} legal
 * @property {Array<string>} ringed
 * @property {string | null} answer
 * @property {"aside" | "checking" | "open" | "right" | "solved" | "wrong"} status
 * @property {string} heading
 * @property {string | null} detail
 * @property {Array<OthelloWhy>} reasons
 * @property {string | null} summary
 */

/**
 * @typedef {object} OthelloWhy
 * @property {string} text
 * @property {string} board
 * @property {Array<string>} squares
 */

/**
 * @typedef {object} OthelloPracticeOffer
 * @property {boolean} hasLearnt
 * @property {number} due
 * @property {number | null} nextDue
 * @property {Array<string>} grades
 * @property {Array<OthelloTally>} tallies
 * @property {number} games
 */

/**
 * @typedef {object} OthelloTally
 * @property {string} name
 * @property {number} tried
 * @property {number} solved
 */

/**
 * @typedef {object} Update
 * @property {number} version
 * @property {string} problem
 * @property {object} state
 */

/**
 * @typedef {object} Saves
 * @property {Array<Save>} saves
 * @property {number | null} next
 */

/**
 * @typedef {object} Save
 * @property {Place} place
 * @property {number} time
 * @property {Summary} summary
 * @property {string} title
 */

/**
 * @typedef {object} Place
 * @property {string} kind
 * @property {string} name
 * @property {Array<string>} warnings
 */

/**
 * @typedef {object} Summary
 * @property {string} title
 * @property {string} detail
 * @property {string | null} squares
 * @property {Array<number> | null} progress
 */

/**
 * @typedef {object} Contents
 * @property {Array<OthelloHeading>} games
 * @property {Array<string>} warnings
 */

/**
 * @typedef {object} OthelloHeading
 * @property {string} title
 * @property {string} detail
 */

/**
 * @typedef {object} OthelloGameState
 * @property {string} title
 * @property {Record<"black" | "white", string>} names
 * @property {"black" | "white" | null} turn
 * @property {Array<string>} legal
 * @property {string | null} result
 * @property {string | null} opening
 * @property {boolean} showsScores
 * @property {Array<OthelloScore>} scores
 * @property {Array<OthelloStep>} line
 * @property {string} headline
 * @property {Array<string>} news
 * @property {boolean} isThinking
 * @property {boolean} isPaused
 * @property {boolean} canPause
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} wantsHint
 * @property {OthelloSuggestion | null} hint
 * @property {OthelloReviewTotals | null} review
 * @property {Array<OthelloVerdict>} verdicts
 * @property {"black" | "white" | null} side
 * @property {OthelloNextLevel | null} nextLevel
 */

/**
 * @typedef {object} OthelloScore
 * @property {string} move
 * @property {number} score
 * @property {boolean} exact
 * @property {number} depth
 * @property {Array<string>} pv
 */

/**
 * @typedef {object} OthelloStep
 * @property {string} board
 * @property {string | null} move
 * @property {"black" | "white" | null} color
 * @property {number} number
 * @property {number | null} lead
 */

/**
 * @typedef {object} OthelloSuggestion
 * @property {string} move
 * @property {string} text
 */

/**
 * @typedef {object} OthelloReviewTotals
 * @property {string} conclusion
 * @property {Record<"black" | "white", number>} loss
 */

/**
 * @typedef {object} OthelloVerdict
 * @property {number} number
 * @property {"black" | "white"} color
 * @property {string} move
 * @property {string} best
 * @property {number} loss
 * @property {string} mark
 * @property {boolean} exact
 * @property {string} text
 * @property {Array<OthelloWhy>} reasons
 * @property {boolean} matters
 */

/**
 * @typedef {object} OthelloNextLevel
 * @property {number} level
 * @property {string} text
 */

/**
 * @typedef {object} OthelloStudyState
 * @property {string} title
 * @property {Record<"black" | "white", string>} names
 * @property {"black" | "white" | null} turn
 * @property {Array<string>} legal
 * @property {string | null} result
 * @property {string | null} opening
 * @property {boolean} showsScores
 * @property {Array<OthelloScore>} scores
 * @property {string} detail
 * @property {Array<OthelloNode>} nodes
 * @property {number} current
 * @property {boolean} isSearching
 * @property {Array<OthelloBookEntry>} book
 * @property {OthelloExplored | null} explorer
 * @property {number | null} progress
 * @property {OthelloReviewTotals | null} review
 * @property {"black" | "white" | null} side
 */

/**
 * @typedef {object} OthelloNode
 * @property {string} board
 * @property {string | null} move
 * @property {"black" | "white" | null} color
 * @property {number} number
 * @property {number | null} lead
 * @property {number} id
 * @property {number | null} parent
 * @property {string} comment
 * @property {OthelloVerdict | null} review
 * @property {boolean} isTurningPoint
 * @property {boolean} isFolded
 */

/**
 * @typedef {object} OthelloBookEntry
 * @property {string} move
 * @property {number | null} score
 * @property {string | null} opening
 */

/**
 * @typedef {object} OthelloExplored
 * @property {number} total
 * @property {OthelloConditions} conditions
 * @property {number | null} games
 * @property {Array<OthelloPlayedMove> | null} moves
 * @property {Array<OthelloExample> | null} latest
 */

/**
 * @typedef {object} OthelloConditions
 * @property {string} player
 * @property {"black" | "white" | null} color
 * @property {string} years
 */

/**
 * @typedef {object} OthelloPlayedMove
 * @property {string} move
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 */

/**
 * @typedef {object} OthelloExample
 * @property {string} title
 * @property {string} detail
 * @property {number} index
 */

/**
 * @typedef {object} OthelloGameOptions
 * @property {string} moves
 * @property {string | null} start
 * @property {number | null} black
 * @property {number | null} white
 * @property {Record<"black" | "white", string>} names
 * @property {boolean} opening
 */

/**
 * @typedef {object} OthelloStudyOptions
 * @property {string} moves
 * @property {string | null} start
 * @property {number | null} example
 */

/**
 * @typedef {object} OthelloGameOffer
 * @property {number} levels
 * @property {string} start
 */

/**
 * @typedef {object} LongshotTableOffer
 * @property {Array<LongshotNamed>} bots
 * @property {Array<LongshotBoxOffer>} boxes
 * @property {Array<LongshotNamed>} difficulties
 * @property {number} mostSeats
 */

/**
 * @typedef {object} LongshotNamed
 * @property {string} name
 * @property {string} label
 */

/**
 * @typedef {object} LongshotBoxOffer
 * @property {string | null} name
 * @property {string} label
 * @property {Array<LongshotNamed>} sets
 * @property {string} note
 */

/**
 * @typedef {object} LongshotTableOptions
 * @property {string | null} cards
 * @property {string | null} box
 * @property {Array<LongshotParticipant>} seats
 * @property {boolean} table
 * @property {string} difficulty
 * @property {boolean} guided
 */

/**
 * @typedef {object} LongshotParticipant
 * @property {string} name
 * @property {string | null} bot
 */

/**
 * @typedef {object} LongshotPageState
 * @property {string} title
 * @property {number} stamp
 * @property {LongshotComponents} edition
 * @property {Array<Rule>} rules
 * @property {Array<LongshotHorse>} horses
 * @property {string} oddsNote
 * @property {LongshotDice | null} dice
 * @property {string} question
 * @property {Array<LongshotMenu>} menus
 * @property {Array<LongshotEntry>} log
 * @property {boolean} isTable
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {Array<LongshotSheet>} seats
 * @property {number} player
 * @property {number} round
 * @property {number | null} rolled
 * @property {boolean} isThinking
 * @property {boolean} isPaused
 * @property {boolean} canPause
 * @property {boolean} canAdvise
 * @property {Array<Array<LongshotAdviceLine>>} advice
 * @property {LongshotResult | null} result
 * @property {number} progress
 * @property {LongshotGameReview | null} review
 * @property {Array<LongshotParticipant>} seating
 * @property {LongshotNamed | null} difficulty
 * @property {Array<number>} unentered
 * @property {Array<LongshotStartingCard>} knownCards
 * @property {string} guessNote
 * @property {LongshotGuidance | null} guide
 * @property {Array<number> | null} held
 * @property {LongshotGuest | null} guest
 */

/**
 * @typedef {object} LongshotComponents
 * @property {number} finish
 * @property {Array<number>} starts
 * @property {number} noBet
 * @property {number} wilds
 * @property {Array<Array<[string, number]>>} grid
 * @property {Array<LongshotBonus>} bonuses
 * @property {Array<Array<number>>} odds
 * @property {Array<Array<LongshotNamed>>} cards
 * @property {string} soloName
 * @property {string} soloNote
 * @property {Array<LongshotSoloRow>} soloRows
 */

/**
 * @typedef {object} LongshotBonus
 * @property {string} name
 * @property {string} label
 * @property {number} boxes
 */

/**
 * @typedef {object} LongshotSoloRow
 * @property {number} face
 * @property {Array<string>} actions
 */

/**
 * @typedef {object} Rule
 * @property {string | null} term
 * @property {string} text
 */

/**
 * @typedef {object} LongshotHorse
 * @property {number} horse
 * @property {string} name
 * @property {string} text
 * @property {number} cost
 * @property {number} position
 * @property {number | null} place
 * @property {Array<number>} bar
 * @property {Array<number>} pays
 * @property {string | null} owner
 * @property {Array<number> | null} places
 * @property {number | null} value
 * @property {number | null} purse
 */

/**
 * @typedef {object} LongshotDice
 * @property {number} horse
 * @property {number} move
 */

/**
 * @typedef {object} LongshotMenu
 * @property {string} question
 * @property {Array<LongshotChoice>} choices
 * @property {Record<string, LongshotTap>} taps
 */

/**
 * @typedef {object} LongshotChoice
 * @property {string | null} refusal
 * @property {number | null} opens
 * @property {string | null} step
 * @property {boolean} isOffered
 * @property {string} key
 * @property {string} label
 * @property {string} about
 * @property {number | null} horse
 * @property {string} detail
 */

/**
 * @typedef {object} LongshotTap
 * @property {string | null} refusal
 * @property {number | null} opens
 * @property {string | null} step
 * @property {boolean} isOffered
 */

/**
 * @typedef {object} LongshotEntry
 * @property {string | null} name
 * @property {boolean} isRoll
 * @property {string} text
 * @property {Array<string>} effects
 */

/**
 * @typedef {object} LongshotSheet
 * @property {string} name
 * @property {boolean} isPerson
 * @property {boolean} isRival
 * @property {number | null} chance
 * @property {number} cash
 * @property {Record<number, number>} bets
 * @property {Array<string>} concessions
 * @property {Array<number>} helmets
 * @property {Array<number>} jerseys
 * @property {Array<number>} horses
 * @property {number} wildsUsed
 * @property {Record<string, number>} bonusesUsed
 */

/**
 * @typedef {object} LongshotAdviceLine
 * @property {string} step
 * @property {string} text
 * @property {string} reason
 * @property {number} chance
 * @property {number} error
 * @property {number} money
 */

/**
 * @typedef {object} LongshotResult
 * @property {string} verdict
 * @property {string} podium
 * @property {Array<string>} items
 * @property {Array<LongshotScoreRow>} rows
 */

/**
 * @typedef {object} LongshotScoreRow
 * @property {string} name
 * @property {boolean} hasWon
 * @property {Array<number>} amounts
 */

/**
 * @typedef {object} LongshotGameReview
 * @property {Array<Array<number>>} chances
 * @property {Array<LongshotReviewedSeat>} seats
 * @property {Array<LongshotCostlyDecision>} worst
 */

/**
 * @typedef {object} LongshotReviewedSeat
 * @property {string} name
 * @property {number} dollars
 * @property {number} errorRate
 * @property {number} luck
 */

/**
 * @typedef {object} LongshotCostlyDecision
 * @property {number} step
 * @property {number} round
 * @property {string} name
 * @property {string} text
 * @property {string} best
 * @property {number} dollars
 */

/**
 * @typedef {object} LongshotStartingCard
 * @property {number} card
 * @property {Record<number, number>} bets
 * @property {Array<string>} concessions
 */

/**
 * @typedef {object} LongshotGuidance
 * @property {Array<LongshotLesson>} lessons
 * @property {Array<LongshotLesson>} earlier
 * @property {string | null} step
 * @property {string} hint
 * @property {number} topics
 */

/**
 * @typedef {object} LongshotLesson
 * @property {string} topic
 * @property {string} title
 * @property {string} text
 */

/**
 * @typedef {object} LongshotGuest
 * @property {number | null} seat
 */

/**
 * @typedef {object} LongshotRaceState
 * @property {string} title
 * @property {number} stamp
 * @property {LongshotComponents} edition
 * @property {Array<Rule>} rules
 * @property {Array<LongshotHorse>} horses
 * @property {string} oddsNote
 * @property {LongshotDice | null} dice
 * @property {string} question
 * @property {Array<LongshotMenu>} menus
 * @property {Array<LongshotEntry>} log
 * @property {boolean} isTable
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */

/**
 * @typedef {object} LongshotDraft
 * @property {Array<string>} cards
 * @property {Array<number>} positions
 * @property {Array<number>} finished
 * @property {Array<Array<number>>} printed
 * @property {Array<Array<number>>} marks
 * @property {Array<LongshotSheet>} seats
 * @property {number | null} rolled
 * @property {number} active
 * @property {number} player
 */

/**
 * @typedef {object} LongshotMoment
 * @property {number} step
 * @property {Array<LongshotHorse>} horses
 * @property {Array<LongshotSheet>} seats
 * @property {LongshotDice | null} dice
 * @property {number} player
 * @property {number} actor
 * @property {number} round
 * @property {string} question
 * @property {Array<LongshotMenu>} menus
 * @property {LongshotEntry | null} last
 */

/**
 * @typedef {object} LongshotAttempt
 * @property {string} text
 * @property {string} verdict
 * @property {boolean} isGood
 * @property {string} played
 * @property {string} best
 */

/**
 * @typedef {object} Invitation
 * @property {Array<Link>} links
 * @property {boolean} isOnNetwork
 */

/**
 * @typedef {object} Link
 * @property {string} address
 * @property {Array<string>} code
 */

/**
 * @typedef {object} LongshotBoxState
 * @property {string | null} box
 * @property {string} path
 * @property {string} source
 * @property {string | null} edited
 * @property {LongshotBoxField} name
 * @property {Array<LongshotBoxPart>} parts
 * @property {Array<LongshotNamed>} abilities
 * @property {Array<Array<[string, string]>>} grid
 * @property {LongshotBoxProblem | null} problem
 */

/**
 * @typedef {object} LongshotBoxField
 * @property {string} key
 * @property {string} label
 * @property {"ability" | "card" | "cells" | "faces" | "horse" | "horses" | "number" | "optional" | "text"} kind
 * @property {string} text
 * @property {boolean} isGuess
 * @property {number | null} horse
 * @property {Array<LongshotNamed>} options
 */

/**
 * @typedef {object} LongshotBoxPart
 * @property {string} name
 * @property {string} title
 * @property {Array<LongshotBoxRow>} rows
 */

/**
 * @typedef {object} LongshotBoxRow
 * @property {string} key
 * @property {string} layout
 * @property {string} title
 * @property {string} note
 * @property {number | null} horse
 * @property {boolean} isConfirmed
 * @property {Array<LongshotBoxField>} fields
 */

/**
 * @typedef {object} LongshotBoxProblem
 * @property {string} key
 * @property {string} text
 */

/**
 * @typedef {object} LongshotBoxDraft
 * @property {string | null} box
 * @property {string | null} source
 * @property {Array<[verb: "type", key: string, text: string] | [verb: "confirm", key: string, is_confirmed: boolean] | [verb: "addcard", horse: number] | [verb: "removecard", key: string]>} commands
 */

/**
 * @typedef {(
 *   | [verb: "play", move: string]
 *   | [verb: "scores"]
 *   | [verb: "hint"]
 *   | [verb: "undo"]
 *   | [verb: "redo"]
 *   | [verb: "pause"]
 * )} OthelloGameCommand
 */

/**
 * @typedef {(
 *   | [verb: "play", move: string]
 *   | [verb: "again"]
 *   | [verb: "answer"]
 *   | [verb: "next", index: number]
 *   | [verb: "drop", index: number]
 * )} OthelloPracticeCommand
 */

/**
 * @typedef {(
 *   | [verb: "play", move: string]
 *   | [verb: "scores"]
 *   | [verb: "go", node: number]
 *   | [verb: "promote"]
 *   | [verb: "remove"]
 *   | [verb: "comment", moves: Array<string>, text: string]
 *   | [verb: "review"]
 *   | [verb: "side", color: "black" | "white"]
 *   | [verb: "better"]
 *   | [verb: "explore", conditions: OthelloConditions]
 * )} OthelloStudyCommand
 */

/**
 * @typedef {(
 *   | [verb: "play", step: string | null, stamp: number]
 *   | [verb: "correct", edits: Array<LongshotEdit>]
 *   | [verb: "undo"]
 *   | [verb: "redo"]
 *   | [verb: "advise"]
 *   | [verb: "pause"]
 *   | [verb: "release", seat: number]
 * )} LongshotTableCommand
 */

/**
 * @typedef {(
 *   | [verb: "play", step: string | null, stamp: number]
 *   | [verb: "correct", edits: Array<LongshotEdit>]
 *   | [verb: "undo"]
 *   | [verb: "redo"]
 *   | [verb: "advise"]
 *   | [verb: "claim", seat: number]
 *   | [verb: "leave"]
 * )} LongshotPhoneCommand
 */

/**
 * @typedef {(
 *   | [verb: "setspace", horse: number, space: number]
 *   | [verb: "setplace", horse: number, place: number | null]
 *   | [verb: "setmark", horse: number, mark: number, is_marked: boolean]
 *   | [verb: "setcard", horse: number, name: string]
 *   | [verb: "setcash", seat: number, dollars: number]
 *   | [verb: "setbet", seat: number, horse: number, dollars: number]
 *   | [verb: "setheld", seat: number, part: "helmets" | "horses" | "jerseys", horse: number, is_held: boolean]
 *   | [verb: "setcell", seat: number, cell: string, is_marked: boolean]
 *   | [verb: "setwilds", seat: number, used: number]
 *   | [verb: "setbonus", seat: number, bonus: string, used: number]
 *   | [verb: "setstart", seat: number, card: number]
 *   | [verb: "setrolled", horse: number | null]
 *   | [verb: "setactive", seat: number]
 *   | [verb: "setplayer", seat: number]
 * )} LongshotEdit
 */

export {};
