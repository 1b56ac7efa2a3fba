//! What a file defines, read off its syntax tree. The grammars name their nodes much alike, so one
//! walk serves every language.

use std::ops::Range;

use tree_sitter::Node;

/// Nodes that open a scope with a name, and the keyword that stands for each.
const DECLARATIONS: [(&str, &str); 17] = [
    ("class_definition", "class"),
    ("class_declaration", "class"),
    ("abstract_class_declaration", "class"),
    ("class_specifier", "class"),
    ("class", "class"),
    ("struct_specifier", "struct"),
    ("struct_declaration", "struct"),
    ("struct_item", "struct"),
    ("interface_declaration", "interface"),
    ("enum_declaration", "enum"),
    ("enum_item", "enum"),
    ("record_declaration", "record"),
    ("namespace_definition", "namespace"),
    ("namespace_declaration", "namespace"),
    ("mod_item", "mod"),
    ("impl_item", "impl"),
    ("trait_item", "trait"),
];
const FUNCTIONS: [&str; 7] = [
    "function_definition",
    "function_declaration",
    "function_item",
    "method_declaration",
    "method_definition",
    "local_function_statement",
    "constructor_declaration",
];
/// JavaScript's functions without a name, and the nodes that give them one.
const LAMBDAS: [&str; 2] = ["function_expression", "arrow_function"];
const BINDINGS: [&str; 5] = [
    "variable_declarator",
    "assignment_expression",
    "pair",
    "field_definition",
    "public_field_definition",
];
const CALLS: [&str; 4] = ["call", "call_expression", "method_invocation", "invocation_expression"];
const NOTHING: [&str; 3] = ["()", "void", "None"];
/// Nodes whose text is not code.
const NOT_CODE: [&str; 5] = ["comment", "string", "char_literal", "character_literal", "regex"];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Scope {
    /// `class`, `namespace`, `impl` and the like; empty for any other block.
    pub keyword: &'static str,
    pub name: String,
    /// From the start of its declaration to its end.
    pub item: Range<usize>,
    pub body: Range<usize>,
    /// In Rust, where `Trait for` stands.
    pub implements: Option<Range<usize>>,
}

impl Scope {
    pub fn is_type(&self) -> bool {
        ["class", "struct", "interface", "enum", "record"].contains(&self.keyword)
    }
}

#[derive(Clone)]
pub(super) struct Definition {
    pub name: String,
    /// The scopes round it, outermost first.
    pub owners: Vec<Scope>,
    /// One for each argument: without `self`, and without the sizes that C passes beside an array.
    pub parameters: Vec<Declared>,
    /// With those sizes.
    pub all_parameters: Vec<Declared>,
    pub has_receiver: bool,
    pub returns_nothing: bool,
    /// If not, that is only judged by its `return` statements.
    pub declares_result: bool,
    /// Whether all that it ever returns is `[]`, early, as in `if not grid: return []`.
    pub has_only_guards: bool,
    /// What stands before its name: attributes, modifiers, a template's head, the type.
    pub preamble: String,
    /// The names of the functions that it calls, or passes to others.
    pub calls: Vec<String>,
    pub line: usize,
    pub item: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Declared {
    pub name: String,
    /// As it is written, or empty.
    pub type_text: String,
    pub is_optional: bool,
}

#[derive(Default)]
pub(super) struct Outline {
    /// Outermost first.
    pub scopes: Vec<Scope>,
    /// Those that are not inside another function.
    pub functions: Vec<Definition>,
    /// Comments, strings, and what `#if 0` leaves out.
    pub not_code: Vec<Range<usize>>,
    /// The first line that the grammar cannot make out.
    pub unclear_line: Option<usize>,
}

/// Every node from `root` down, in the order of the text, but none below one that `stops`.
pub(super) fn descendants<'a>(root: Node<'a>, stops: impl Fn(Node) -> bool) -> Vec<Node<'a>> {
    let (mut found, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        found.push(node);
        if node == root || !stops(node) {
            let start = waiting.len();
            waiting.extend(node.named_children(&mut node.walk()));
            waiting[start..].reverse();
        }
    }
    found
}

impl Outline {
    pub fn of(root: Node, text: &str) -> Self {
        let mut outline = Self::default();
        let is_not_code = |node: Node| NOT_CODE.iter().any(|kind| node.kind().contains(kind));
        for node in descendants(root, is_not_code) {
            let start = node.start_byte();
            if outline.not_code.last().is_some_and(|skipped| skipped.contains(&start)) {
                continue;
            }
            if is_not_code(node) || node.kind() == "hash_bang_line" {
                outline.not_code.push(node.byte_range());
            } else if node.kind() == "preproc_if" && field_text(node, "condition", text) == "0" {
                let other_branch = node.child_by_field_name("alternative");
                outline
                    .not_code
                    .push(start..other_branch.map_or(node.end_byte(), |it| it.start_byte()));
            } else if node.is_error() || node.is_missing() {
                outline.unclear_line.get_or_insert(node.start_position().row + 1);
            }
            if outline.functions.last().is_none_or(|outer| !outer.item.contains(&start)) {
                outline.functions.extend(definition(node, text, &outline.scopes));
            }
            outline.scopes.extend(scope(node, text));
        }
        outline
    }
}

fn field_text<'a>(node: Node, field: &str, text: &'a str) -> &'a str {
    node.child_by_field_name(field).map_or("", |child| &text[child.byte_range()])
}

/// The names in a stretch of code, such as the two in `Solution::solve`.
pub(super) fn names(code: &str) -> Vec<&str> {
    let is_part = |mark: char| mark.is_alphanumeric() || "_$".contains(mark);
    code.split(|mark| !is_part(mark)).filter(|name| !name.is_empty()).collect()
}

/// A declaration, with what stands before it: a template's head, attributes, `export` or `const`.
fn item(mut node: Node) -> Range<usize> {
    let wraps = |outer: &Node| match outer.kind() {
        "template_declaration" | "decorated_definition" | "export_statement" => true,
        "lexical_declaration" | "variable_declaration" => outer.named_child_count() == 1,
        _ => false,
    };
    while let Some(outer) = node.parent().filter(wraps) {
        node = outer;
    }
    let end = node.end_byte();
    while let Some(before) = node.prev_sibling().filter(|it| it.kind() == "attribute_item") {
        node = before;
    }
    node.start_byte()..end
}

fn scope(node: Node, text: &str) -> Option<Scope> {
    let owner = node.parent().filter(|owner| owner.child_by_field_name("body") == Some(node));
    if let Some(owner) = owner
        && let Some((_, keyword)) = DECLARATIONS.iter().find(|(kind, _)| *kind == owner.kind())
    {
        let name = field_text(owner, if *keyword == "impl" { "type" } else { "name" }, text).into();
        let start_of = |field| Some(owner.child_by_field_name(field)?.start_byte());
        let implements = start_of("trait").zip(start_of("type")).map(|(start, end)| start..end);
        return Some(Scope {
            keyword,
            name,
            item: item(owner),
            body: node.byte_range(),
            implements,
        });
    }
    let block = Scope { item: node.byte_range(), body: node.byte_range(), ..Scope::default() };
    node.child(0).is_some_and(|first| first.kind() == "{").then_some(block)
}

/// The node that has a function's parameters and body, and the one that has its name.
fn function_and_name<'a>(node: Node<'a>) -> Option<(Node<'a>, Node<'a>)> {
    let first_of =
        |fields: &[&str]| fields.iter().find_map(|field| node.child_by_field_name(field));
    if FUNCTIONS.contains(&node.kind()) {
        node.child_by_field_name("body")?;
        let name =
            first_of(&["name"]).or_else(|| declarator(node)?.child_by_field_name("declarator"));
        return Some((node, name?));
    }
    let mut value = first_of(&["value", "right"]).filter(|_| BINDINGS.contains(&node.kind()))?;
    // As in `const solve = memoize(grid => ...)`.
    if value.kind() == "call_expression"
        && value.child_by_field_name("function")?.kind() == "identifier"
    {
        value = value.child_by_field_name("arguments")?.named_child(0)?;
    }
    Some((value, first_of(&["name", "left", "key", "property"])?))
        .filter(|_| LAMBDAS.contains(&value.kind()))
}

/// In C and C++, the name and the parameters lie within any `&` or `*` of the result.
fn declarator(function: Node) -> Option<Node> {
    let within = descendants(function.child_by_field_name("declarator")?, |_| false);
    within.into_iter().find(|node| node.kind() == "function_declarator")
}

fn definition(node: Node, text: &str, scopes: &[Scope]) -> Option<Definition> {
    let (function, name_node) = function_and_name(node)?;
    let (item, mut path) = (item(node), names(&text[name_node.byte_range()]));
    let name = path.pop()?.into();
    let mut owners: Vec<Scope> =
        scopes.iter().filter(|it| it.body.contains(&node.start_byte())).cloned().collect();
    // As in `int Solution::solve()`, `Solution.prototype.solve = ...` and `func (s *Solution) solve`.
    let class = match (&path[..], name_node.kind()) {
        (&[.., class], "qualified_identifier") | (&[class, "prototype"], _) => Some(class),
        _ => names(field_text(node, "receiver", text)).pop(),
    };
    owners.extend(class.map(|it| Scope { keyword: "class", name: it.into(), ..Scope::default() }));
    let list = declarator(function).unwrap_or(function);
    let mut parameters: Vec<Node> = match list.child_by_field_name("parameters") {
        Some(list) => list.named_children(&mut list.walk()).filter(|it| !it.is_extra()).collect(),
        None => list.child_by_field_name("parameter").into_iter().collect(),
    };
    let is_receiver = |first: &Node| {
        names(&text[first.byte_range()]).iter().any(|it| ["self", "cls"].contains(it))
    };
    let has_receiver = parameters.first().is_some_and(is_receiver);
    parameters.drain(..usize::from(has_receiver));
    parameters.retain(|it| !it.kind().ends_with("_separator"));
    let parameters: Vec<_> = parameters.into_iter().flat_map(|it| declared(it, text)).collect();

    let body = function.child_by_field_name("body")?;
    let (declared, returned) = (declared_result(function, &item, text), returned_values(body));
    let is_guard = |value: &Node| {
        let is_early = value.parent().and_then(|statement| statement.parent()) != Some(body);
        &text[value.byte_range()] == "[]" && is_early
    };
    Some(Definition {
        name,
        owners,
        all_parameters: parameters.clone(),
        parameters,
        has_receiver,
        returns_nothing: declared.map_or(returned.is_empty(), |it| NOTHING.contains(&it)),
        has_only_guards: declared.is_none() && returned.iter().all(is_guard),
        declares_result: declared.is_some(),
        preamble: text[item.start..name_node.start_byte()].into(),
        calls: calls_in(body, text),
        line: name_node.start_position().row + 1,
        item,
    })
}

/// The names of the functions that are called, or passed to others.
pub(super) fn calls_in(body: Node, text: &str) -> Vec<String> {
    let mut calls = Vec::new();
    for call in descendants(body, |_| false).into_iter().filter(|it| CALLS.contains(&it.kind())) {
        let mut used: Vec<Node> =
            ["function", "name"].iter().filter_map(|it| call.child_by_field_name(it)).collect();
        // As in `map(helper, grid)`.
        if let Some(arguments) = call.child_by_field_name("arguments") {
            used.extend(
                arguments
                    .named_children(&mut arguments.walk())
                    .filter(|it| it.kind() == "identifier"),
            );
        }
        calls.extend(
            used.iter().filter_map(|it| names(&text[it.byte_range()]).pop().map(String::from)),
        );
    }
    calls
}

/// More than one only in Go, as in `row, col int`.
fn declared(parameter: Node, text: &str) -> Vec<Declared> {
    let whole = &text[parameter.byte_range()];
    let is_optional = whole.contains('=') || whole.starts_with(['*', '.']) || whole.contains("?:");
    // Part of the type may stand with the name, as in `int grid[][]` and `int **grid`.
    let declarator = field_text(parameter, "declarator", text);
    let type_text = [
        field_text(parameter, "type", text),
        field_text(parameter, "dimensions", text),
        &declarator.replace(|mark| !"*[]()".contains(mark), ""),
    ]
    .concat();
    let mut found: Vec<&str> = parameter
        .children_by_field_name("name", &mut parameter.walk())
        .filter(Node::is_named)
        .map(|name| &text[name.byte_range()])
        .collect();
    if found.is_empty() {
        let before_size = declarator.split('[').next().unwrap_or_default();
        let name = names(field_text(parameter, "pattern", text)).pop().or(names(before_size).pop());
        found.push(name.or(names(whole).first().copied()).unwrap_or_default());
    }
    let named =
        |name: &str| Declared { name: name.into(), type_text: type_text.clone(), is_optional };
    found.into_iter().map(named).collect()
}

/// The type of a function's result, from its signature or from the comment in LeetCode's template.
fn declared_result<'a>(function: Node, item: &Range<usize>, text: &'a str) -> Option<&'a str> {
    let fields =
        ["type", "returns", "return_type", "result"].map(|it| field_text(function, it, text));
    if let Some(written) = fields.into_iter().find(|it| !it.is_empty()) {
        return Some(written.trim_start_matches([':', ' ']));
    }
    let comment =
        text[..item.start].trim_end().strip_suffix("*/").and_then(|it| it.rsplit("/*").next());
    let is_void = comment
        .is_some_and(|it| it.contains("@return {void}") || it.contains("@returns {void}"))
        || text[item.clone()].contains(":rtype: None");
    (is_void || function.kind() == "function_item").then_some("void")
}

fn returned_values(body: Node) -> Vec<Node> {
    if !body.kind().ends_with("block") {
        return vec![body];
    }
    let is_inner_function =
        |node: Node| FUNCTIONS.contains(&node.kind()) || LAMBDAS.contains(&node.kind());
    let mut returns = descendants(body, is_inner_function);
    returns.retain(|node| node.kind() == "return_statement");
    let values = returns.iter().filter_map(|statement| statement.named_child(0));
    values.filter(|value| !value.is_extra() && value.kind() != "none").collect()
}

impl Definition {
    pub fn class(&self) -> Option<&str> {
        let owner = self.owners.last().filter(|owner| owner.is_type() || owner.keyword == "impl");
        owner.map(|owner| &*owner.name)
    }

    pub fn is_of_a_trait(&self) -> bool {
        self.owners.last().is_some_and(|owner| owner.implements.is_some())
    }

    /// The names of its namespaces and classes.
    pub fn path(&self) -> Vec<&str> {
        self.owners.iter().map(|owner| &*owner.name).filter(|name| !name.is_empty()).collect()
    }

    /// Whether it can be called with this many arguments.
    pub fn takes(&self, count: usize) -> bool {
        (self.required().count()..=self.parameters.len()).contains(&count)
    }

    pub fn required(&self) -> impl Iterator<Item = &Declared> {
        self.parameters.iter().filter(|parameter| !parameter.is_optional)
    }
}
