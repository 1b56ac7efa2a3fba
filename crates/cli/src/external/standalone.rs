//! Making a file stand alone, if it does not build without its author's project.
//!
//! Nothing is cut that the function could miss at run time. If it needs more, the build fails again.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::entry::is_scaffolding;
use super::outline::{Definition, Scope, calls_in, names};
use super::source::{Source, pattern};
use super::tidy::STEM;
use gridfuzz_core::model::without_repeats;
use gridfuzz_core::text::clipped;

/// Functions that run without their name being written.
const IMPLICIT: &str = r"\A(?i:operator|init|equals|(?:get)?hashcode|tostring|compare(?:to)?)\z";
const BASES: [&str; 4] = ["superclass", "super_interfaces", "base_list", "base_class_clause"];
/// Interfaces that a library looks for at run time.
const STANDARD_BASES: &str = r"Compar|Equatable|Cloneable|\bDefault\b";
const ATTRIBUTES: [&str; 5] =
    ["annotation", "marker_annotation", "attribute_list", "attribute_item", "inner_attribute_item"];
const STANDARD_ATTRIBUTES: &str =
    r"\A#?!?\[\s*(?:derive|cfg|default|repr|test|Flags|ThreadStatic)\b";
const IMPORTS: [&str; 4] =
    ["use_declaration", "extern_crate_declaration", "import_spec", "preproc_include"];
/// In Rust, in Go, and in C or C++.
const STANDARD_IMPORTS: &str = r#"\buse\s+(?:::)?(?:std|core|alloc|self|[A-Z]\w*)\b|"[\w/]+"|<(?:(?:bits|ext|sys)/.*|[\w.]+)>|include\s*""#;
/// In C and C++.
const DECLARATIONS: [&str; 6] = [
    "alias_declaration",
    "type_definition",
    "using_declaration",
    "namespace_alias_definition",
    "declaration",
    "field_declaration",
];
const LONGEST_NAME: usize = 40;

/// Blanks what depends on the project, and names each part once. `complaint` is the compiler's.
pub(super) fn cut_project_dependencies(
    source: &mut Source,
    function: &Definition,
    complaint: &str,
) -> Vec<String> {
    let mut cut = Vec::new();
    for unused in unused_functions(source, function) {
        source.blank(unused.item);
        cut.push(format!("`{}`", unused.name));
    }
    // C#'s top-level statements are a `main`.
    if function.class().is_some() && !source.spans(&["global_statement"]).is_empty() {
        source.blank_all(source.spans(&["global_statement"]));
        cut.push("the top-level statements".into());
    }
    let mut dependencies = foreign_bases(source, function);
    dependencies.extend(refused_declarations(source, complaint));
    for (kinds, standard) in [(&ATTRIBUTES[..], STANDARD_ATTRIBUTES), (&IMPORTS, STANDARD_IMPORTS)]
    {
        let standard = pattern(standard);
        dependencies.extend(
            source
                .spans(kinds)
                .into_iter()
                .filter(|it| !standard.is_match(&source.text[it.clone()])),
        );
    }
    for dependency in dependencies {
        let was = source.blank(dependency);
        let head = was.lines().next().unwrap_or_default().trim_matches([' ', '{', ';']);
        cut.extend((!head.is_empty()).then(|| format!("`{}`", clipped(head, LONGEST_NAME))));
    }
    without_repeats(cut)
}

/// `main`, tests, and the function's neighbours, unless something that stays names them.
fn unused_functions(source: &Source, function: &Definition) -> Vec<Definition> {
    let implicit = pattern(IMPLICIT);
    let mut unused = source.functions.clone();
    unused.retain(|other| {
        let is_neighbour = other.owners.is_empty() || other.path() == function.path();
        (is_neighbour || is_scaffolding(other))
            && other.item != function.item
            && !other.is_of_a_trait()
            && !implicit.is_match(&other.name)
            && !source.is_blank(&other.item)
    });
    loop {
        let mut rest = source.clone();
        rest.blank_all(unused.iter().map(|other| other.item.clone()).collect());
        // Go's `package main` is no use of `main`.
        let named: HashSet<&str> =
            names(&rest.code).into_iter().filter(|it| *it != "main").collect();
        let count = unused.len();
        unused.retain(|other| !named.contains(&*other.name));
        if unused.len() == count {
            return unused;
        }
    }
}

/// The aliases and variables outside any function on whose lines a C or C++ compiler has an error.
/// One whose value comes from a call stays, as the call may do what the function relies on.
fn refused_declarations(source: &Source, complaint: &str) -> Vec<Range<usize>> {
    let error = pattern(&format!(r"{STEM}\.c(?:pp)?:(\d+):\d+: error"));
    let lines: Vec<usize> = error.captures_iter(complaint).flat_map(|it| it[1].parse()).collect();
    let mut refused = source.nodes(&DECLARATIONS);
    refused.retain(|node| {
        let own_lines = node.start_position().row + 1..=node.end_position().row + 1;
        lines.iter().any(|line| own_lines.contains(line))
            && source.functions.iter().all(|it| !it.item.contains(&node.start_byte()))
            && calls_in(*node, &source.text).is_empty()
    });
    refused.iter().map(Node::byte_range).collect()
}

/// What the classes of the function, its versions and its tests inherit or implement from elsewhere.
fn foreign_bases(source: &Source, function: &Definition) -> Vec<Range<usize>> {
    let is_concerned = |class: &&Scope| {
        let mut members = source.functions.iter().filter(|it| it.owners.contains(class));
        class.name == function.class().unwrap_or_default()
            || members.any(|member| member.name == function.name || is_scaffolding(member))
    };
    let mut dependencies = source.spans(&["explicit_interface_specifier"]);
    for class in source.scopes.iter().filter(|it| !it.name.is_empty()).filter(is_concerned) {
        let is_foreign = |base: &Range<usize>| {
            let mut others = source.scopes.iter().filter(|other| other.name != class.name);
            !pattern(STANDARD_BASES).is_match(&source.code[base.clone()])
                && !others.any(|other| source.mentions(base.clone(), &other.name))
        };
        let mut bases = source.spans(&BASES);
        bases.retain(|base| (class.item.start..class.body.start).contains(&base.start));
        bases.retain(is_foreign);
        if !bases.is_empty() {
            dependencies.extend(bases);
            dependencies.extend(overrides(source, class));
        }
        if let Some(clause) = class.implements.clone().filter(is_foreign) {
            dependencies.push(if function.owners.contains(class) {
                clause
            } else {
                class.item.clone()
            });
        }
    }
    dependencies
}

/// The word `override`, on a class's methods but for those that every object has.
fn overrides(source: &Source, class: &Scope) -> Vec<Range<usize>> {
    let mut words = source.find(r"\boverride\b");
    words.retain(|word| {
        let mut methods = source.functions.iter().filter(|it| it.owners.last() == Some(class));
        methods.any(|it| it.item.contains(&word.start) && !pattern(IMPLICIT).is_match(&it.name))
    });
    words
}
