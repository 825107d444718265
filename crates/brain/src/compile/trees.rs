//! Compiles behaviour trees, and writes each `run` out.

use super::nodes::Operand;
use super::{Compiled, Compiler, Reported};
use crate::notes::{NodeNote, OperandNote};
use crate::program::{AskedName, Gate, Node, NodeId, NodeKind, ROOT, Span, Tree, TreeNode};
use crate::syntax::ast::{self, Expr, Form, Meaning, NodeForm};
use crate::{Outcome, Problem, StateId, TreeNodeId, Type, limits, syntax};

/// Where a node stands.
#[derive(Clone, Copy)]
struct Place {
    state: StateId,
    parent: Option<TreeNodeId>,
    /// It is 1 for a root.
    depth: usize,
}

impl<'a> Compiler<'a, '_> {
    /// A rule or a `let` may ask about a node that stands below it.
    pub(super) fn declare_node_names(&mut self) {
        let mut unvisited: Vec<_> =
            self.file.states.iter().flat_map(|state| &state.trees).map(|tree| &tree.root).collect();
        for declaration in &self.file.declarations {
            if let Meaning::Behaviour { body, .. } = &declaration.meaning {
                self.node_names.insert(declaration.name.text, None);
                unvisited.extend(body);
            }
        }
        while let Some(node) = unvisited.pop() {
            if let Some(name) = &node.name {
                self.node_names.insert(name.text, None);
            }
            unvisited.extend(&node.children);
        }
    }

    /// `succeeded(NODE)` and the like.
    pub(super) fn stood(&mut self, node: &Expr<'a>, outcome: Outcome) -> Compiled<Operand> {
        let name = self.bare_name(node, "a node")?;
        let asked = &mut self.program.asked_nodes;
        let position = match self.node_names.get_mut(name.text) {
            Some(_) if asked.len() == limits::TREE_NODES => {
                return Err(self.report(too_many_nodes(&name.span)));
            }
            Some(position) => *position.get_or_insert_with(|| {
                asked.push(AskedName { name: name.text.into(), nodes: Vec::new() });
                asked.len() as u16 - 1
            }),
            None => {
                let help = if self.states.contains_key(name.text) {
                    format!("it is a state, so write `in {}`", name.text)
                } else {
                    format!("give a node that name, as in `sequence {} {{ … }}`", name.text)
                };
                return Err(self.unknown(
                    "node",
                    name,
                    |compiler| compiler.node_names.keys().copied().collect(),
                    &help,
                ));
            }
        };
        self.value(Node::Stood(position, outcome), Type::Bool)
    }

    pub(super) fn compile_trees(&mut self) {
        for (index, written) in self.file.states.iter().enumerate() {
            let place = Place { state: StateId::new(index), parent: None, depth: 1 };
            for tree in &written.trees {
                let root = TreeNodeId::new(self.program.tree_nodes.len());
                if self.tree_node(&tree.root, place).is_ok() {
                    self.program.states[index].trees.push(Tree { lines_above: tree.lines_above, root });
                }
            }
        }
    }

    /// Finds the nodes of each name that is asked about. It comes last, since anything may ask.
    pub(super) fn link_asked_nodes(&mut self) {
        for (node, note) in self.program.notes.nodes.iter().enumerate() {
            if let Some(name) = &note.name
                && let Some(&Some(position)) = self.node_names.get(&self.file.text[name.clone()])
            {
                self.program.asked_nodes[usize::from(position)].nodes.push(TreeNodeId::new(node));
            }
        }
    }

    /// Compiles the body of a behaviour to find its mistakes, and keeps nothing of it.
    pub(super) fn try_nodes(&mut self, body: &'a [ast::TreeNode<'a>]) -> Compiled<()> {
        let timers = self.program.timers.len();
        let result = self.tree_nodes(body, Place { state: ROOT, parent: None, depth: 1 });
        // Declarations are compiled before any tree, so these tables had nothing else in them.
        self.program.tree_nodes.clear();
        self.program.notes.nodes.clear();
        self.program.leaf_actions.clear();
        self.program.branches.clear();
        self.program.timers.truncate(timers);
        result
    }

    /// All are compiled before the first mistake ends this, so that every mistake is reported.
    fn tree_nodes(&mut self, written: &'a [ast::TreeNode<'a>], place: Place) -> Compiled<()> {
        let mut result = Ok(());
        for node in written {
            result = self.tree_node(node, place).and(result);
        }
        result
    }

    fn tree_node(&mut self, written: &'a ast::TreeNode<'a>, place: Place) -> Compiled<()> {
        let id = self.add_node(written, place)?;
        let kind = self.node_kind(&written.form);
        if let Ok(kind) = kind {
            self.program.tree_nodes[id.index()].kind = kind;
        }
        self.program.notes.nodes[id.index()].guard =
            written.form.guard().and_then(|guard| self.note_condition(guard));
        let inside = Place { parent: Some(id), depth: place.depth + 1, ..place };
        let children = match (&written.form, &written.name) {
            (NodeForm::Run(arguments), Some(name)) => {
                self.run_behaviour(name, arguments, |compiler, body| compiler.tree_nodes(body, inside))
            }
            _ => self.tree_nodes(&written.children, inside),
        };
        self.note_arguments(id, &written.form);
        self.program.tree_nodes[id.index()].end = TreeNodeId::new(self.program.tree_nodes.len());
        kind.and(children)?;
        self.program.tree_nodes[id.index()].gate = self.program.gate_of(id);
        Ok(())
    }

    /// Gives a node its place in the tables, if it is within the limits.
    fn add_node(&mut self, written: &ast::TreeNode, place: Place) -> Compiled<TreeNodeId> {
        let count = self.program.tree_nodes.len();
        if count > limits::TREE_NODES {
            return Err(Reported);
        }
        if self.is_writing_out() {
            self.count_written_out(&written.head, written.head.len())?;
        }
        if place.depth > limits::NESTING {
            return Err(self.report(syntax::too_nested(&written.head)));
        }
        let id = TreeNodeId::new(count);
        self.program.tree_nodes.push(TreeNode {
            kind: NodeKind::Sequence,
            line: written.line,
            state: place.state,
            end: id,
            gate: Gate::Open,
        });
        self.program.notes.nodes.push(NodeNote {
            head: written.head.clone(),
            keyword: written.form.keyword(),
            name: written.name.as_ref().map(|name| name.span.clone()),
            parent: place.parent,
            guard: None,
            operands: Vec::new(),
            arguments: Vec::new(),
        });
        // The node that is one too many stays in the table, so that this is reported once.
        if count == limits::TREE_NODES {
            return Err(self.report(too_many_nodes(&written.head)));
        }
        Ok(id)
    }

    fn node_kind(&mut self, form: &NodeForm<'a>) -> Compiled<NodeKind> {
        Ok(match form {
            NodeForm::Sequence | NodeForm::Run(_) => NodeKind::Sequence,
            NodeForm::Selector => NodeKind::Selector,
            NodeForm::ReactiveSequence => NodeKind::ReactiveSequence,
            NodeForm::CommittedSelector => NodeKind::CommittedSelector,
            NodeForm::All => NodeKind::All,
            NodeForm::Race => NodeKind::Race,
            NodeForm::If(guard) => NodeKind::If(self.guard(Some(guard))?),
            NodeForm::Invert => NodeKind::Invert,
            NodeForm::Try => NodeKind::Try,
            NodeForm::Repeat(count) => NodeKind::Repeat(self.rounds(count)?),
            NodeForm::Retry(count) => NodeKind::Retry(self.rounds(count)?),
            NodeForm::Timeout(seconds) => NodeKind::Timeout { timer: self.new_timer(seconds, false)? },
            NodeForm::Cooldown(seconds) => NodeKind::Cooldown { timer: self.new_timer(seconds, false)? },
            NodeForm::Check(guard) => NodeKind::Check(self.guard(Some(guard))?),
            NodeForm::Do(actions) => NodeKind::Do { actions: self.leaf_actions(actions)? },
            NodeForm::DoUntil(actions, guard) => {
                let actions = self.leaf_actions(actions);
                let guard = self.guard(Some(guard));
                NodeKind::DoUntil { actions: actions?, guard: guard? }
            }
            NodeForm::Keep(actions) => NodeKind::Keep { actions: self.leaf_actions(actions)? },
            NodeForm::Wait(seconds) => NodeKind::Wait { timer: self.new_timer(seconds, false)? },
            NodeForm::WaitUntil(guard) => NodeKind::WaitUntil(self.guard(Some(guard))?),
        })
    }

    fn rounds(&mut self, count: &Expr<'a>) -> Compiled<NodeId> {
        if let Form::Seconds(_) = *count.form {
            let problem = Problem::new(&count.span, "expected a count of rounds, found a duration");
            return Err(self.report(problem.help("to go on for a time, use `timeout` or `wait`")));
        }
        let node = self.whole_number(count, limits::ROUNDS.into(), "a count of rounds")?;
        self.charge(node, &count.span)
    }

    fn leaf_actions(&mut self, written: &ast::ActionLine<'a>) -> Compiled<u32> {
        if let Some(extra) = written.actions.get(limits::LEAF_ACTIONS) {
            let (ast::Action::Set(name, _) | ast::Action::Tell(name, _) | ast::Action::Game(name, _)) = extra;
            let message = format!("a leaf may have at most {} actions", limits::LEAF_ACTIONS);
            return Err(
                self.report(Problem::new(&name.span, message).help("split it into several `do` lines"))
            );
        }
        let line = self.action_line(written)?;
        self.program.leaf_actions.push(line);
        Ok(self.program.leaf_actions.len() as u32 - 1)
    }

    /// Notes the values that an explanation shows in a node's text, and where a leaf's arguments are.
    fn note_arguments(&mut self, node: TreeNodeId, form: &NodeForm) {
        let mut shown = Vec::new();
        let mut arguments = Vec::new();
        match form {
            NodeForm::Run(given) => shown.extend(given),
            NodeForm::Repeat(count) | NodeForm::Retry(count) => shown.push(count),
            NodeForm::Do(line) | NodeForm::DoUntil(line, _) | NodeForm::Keep(line) => {
                // The values are read before the leaf is ticked, so those after a `set` could be out of date.
                let mut is_after_set = false;
                for action in &line.actions {
                    let given = match action {
                        ast::Action::Set(..) => &[],
                        ast::Action::Tell(_, given) | ast::Action::Game(_, given) => &given[..],
                    };
                    is_after_set |= matches!(action, ast::Action::Set(..));
                    if !is_after_set {
                        shown.extend(given);
                    }
                    arguments.push(given.iter().map(|argument| argument.span.clone()).collect());
                }
            }
            _ => {}
        }
        let mut operands: Vec<OperandNote> =
            shown.into_iter().filter_map(|expr| self.note_operand(expr)).collect();
        // An argument that its behaviour never uses has not been held to the limits.
        operands.retain(|operand| !self.is_trial && self.can_show(operand.node));
        let note = &mut self.program.notes.nodes[node.index()];
        note.operands = operands;
        note.arguments = arguments;
    }
}

fn too_many_nodes(span: &Span) -> Problem {
    let message =
        format!("a brain may have at most {} nodes, with its behaviours written out", limits::TREE_NODES);
    Problem::new(span, message)
}
