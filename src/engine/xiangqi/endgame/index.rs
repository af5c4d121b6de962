//! Numbers the positions of one ending.
//!
//! Like pieces form a group, and each way to place a group has a number. Those numbers are the
//! digits of the position's, with the side to move as the lowest. One piece, the key, is kept off
//! the right half of the board: a position that has it there is looked up by its mirror image.

use crate::{
    engine::xiangqi::{
        attacks::{FAR_SIDE, SQUARES, Square, Squares, bit, each, mirrored, point},
        board::Board,
        piece_counts::PieceCounts,
    },
    rules::{
        Colour,
        xiangqi::{Piece, Role},
    },
};

pub struct Index {
    groups: Vec<Group>,
    /// Which of the groups is the key.
    key: usize,
    len: usize,
}

/// Where so many like pieces may stand.
struct Domain {
    side: usize,
    role: Role,
    count: usize,
    squares: Squares,
}

struct Group {
    domain: Domain,
    /// In the order of their numbers.
    placements: Vec<Squares>,
    /// For the lowest piece, the next and so on: what its square adds to a position's number.
    terms: Vec<[usize; SQUARES]>,
}

/// The groups, the most mobile first so that most moves stay in the cache; and which is the key.
fn domains(ending: PieceCounts) -> (Vec<Domain>, usize) {
    let mut domains = Vec::new();
    for (side, role, count) in ending.kinds() {
        let piece = Piece { colour: Colour::BOTH[side], role };
        let mut squares = (0..SQUARES).filter(|&at| piece.can_stand_on(point(at))).map(bit).sum();
        // This halves the largest tables, and the books too take the pawns as having crossed.
        if role == Role::Pawn && count > 1 {
            squares &= FAR_SIDE[side];
        }
        domains.push(Domain { side, role, count, squares });
    }
    domains.sort_by_key(|domain| (domain.role == Role::Pawn, !domain.squares.count_ones()));
    let key = domains.iter().position(|domain| domain.count == 1).expect("there are generals");
    let squares = &mut domains[key].squares;
    *squares = each(*squares).filter(|&at| at <= mirrored(at)).map(bit).sum();
    (domains, key)
}

fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

/// In colexicographic order, in which a set's number is a sum of binomial coefficients.
fn subsets(squares: &[Square], size: usize) -> Vec<Squares> {
    if size == 0 {
        return vec![0];
    }
    let mut all = Vec::new();
    for (place, &highest) in squares.iter().enumerate() {
        all.extend(
            subsets(&squares[..place], size - 1).into_iter().map(|rest| rest | bit(highest)),
        );
    }
    all
}

impl Group {
    /// What these squares of the domain add to a position's number.
    #[inline(always)]
    fn term(&self, squares: Squares) -> usize {
        let mut sum = 0;
        for (terms, square) in self.terms.iter().zip(each(squares)) {
            sum += terms[square];
        }
        sum
    }

    #[inline(always)]
    fn on(&self, board: &Board) -> Squares {
        board.pieces(self.domain.side, self.domain.role)
    }
}

#[inline(always)]
fn mirror_all(squares: Squares) -> Squares {
    let mut image = 0;
    for square in each(squares) {
        image |= bit(mirrored(square));
    }
    image
}

impl Index {
    /// How many numbers the ending would take. It is quick for any ending.
    pub fn size(ending: PieceCounts) -> usize {
        let (domains, _) = domains(ending);
        let ways = |domain: &Domain| binomial(domain.squares.count_ones() as usize, domain.count);
        domains.iter().map(ways).fold(2, usize::saturating_mul)
    }

    /// Whether the position has a number in its ending. It is quick for any ending.
    pub fn covers(board: &Board) -> bool {
        let (domains, _) = domains(board.counts());
        domains.iter().all(|&Domain { side, role, squares, .. }| {
            board.pieces(side, role) & !(squares | mirror_all(squares)) == 0
        })
    }

    pub fn new(ending: PieceCounts) -> Self {
        let (domains, key) = domains(ending);
        let mut groups = Vec::new();
        let mut len = 2;
        for domain in domains {
            let squares: Vec<Square> = each(domain.squares).collect();
            let mut terms = vec![[0; SQUARES]; domain.count];
            for (lower, terms) in terms.iter_mut().enumerate() {
                for (place, &square) in squares.iter().enumerate() {
                    terms[square] = len * binomial(place, lower + 1);
                }
            }
            let placements = subsets(&squares, domain.count);
            len *= placements.len();
            groups.push(Group { domain, placements, terms });
        }
        Self { groups, key, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// For a position of this ending. `None` if one of several pawns has not crossed the river.
    #[inline(always)]
    pub fn number(&self, board: &Board) -> Option<usize> {
        let key = &self.groups[self.key];
        let is_mirrored = key.on(board) & key.domain.squares == 0;
        let mut number = board.side();
        for group in &self.groups {
            let squares = if is_mirrored { mirror_all(group.on(board)) } else { group.on(board) };
            if squares & !group.domain.squares != 0 {
                return None;
            }
            number += group.term(squares);
        }
        Some(number)
    }

    /// The pieces alone, for `Board::with_turn`. `None` if two would share a square.
    #[inline(always)]
    pub fn pieces(&self, number: usize) -> Option<Board> {
        let mut board = Board::empty(0);
        let mut rest = number / 2;
        for group in &self.groups {
            let squares = group.placements[rest % group.placements.len()];
            rest /= group.placements.len();
            if squares & board.all() != 0 {
                return None;
            }
            for square in each(squares) {
                board.add(group.domain.side, group.domain.role, square);
            }
        }
        Some(board)
    }

    pub fn position(&self, number: usize) -> Option<Board> {
        Some(self.pieces(number)?.with_turn(number % 2))
    }

    /// Calls `visit` with the position before each move that leads to this one and takes nothing.
    /// Some of those are illegal.
    #[inline(always)]
    pub fn visit_predecessors(&self, number: usize, mut visit: impl FnMut(usize)) {
        let Some(board) = self.pieces(number) else { return };
        let mover = 1 - number % 2;
        for (place, group) in self.groups.iter().enumerate() {
            let Domain { side, role, squares: allowed, .. } = group.domain;
            if side != mover {
                continue;
            }
            let squares = group.on(&board);
            let others = (number ^ 1) - group.term(squares);
            for square in each(squares) {
                let origins = board.origins(role, side, square);
                for origin in each(origins & allowed) {
                    visit(others + group.term(squares ^ bit(square) ^ bit(origin)));
                }
                // The key's moves to the mirror image lead here too. On the centre file, that image
                // has a number of its own.
                if place == self.key && square != mirrored(square) {
                    let mut image = None;
                    for origin in each(origins).filter(|&origin| origin >= mirrored(origin)) {
                        let image = *image.get_or_insert_with(|| self.image_without_key(&board));
                        visit(mover + image + group.term(bit(mirrored(origin))));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn image_without_key(&self, board: &Board) -> usize {
        let mut sum = 0;
        for (place, group) in self.groups.iter().enumerate() {
            if place != self.key {
                sum += group.term(mirror_all(group.on(board)));
            }
        }
        sum
    }
}
