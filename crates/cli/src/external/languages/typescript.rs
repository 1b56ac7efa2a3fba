use anyhow::Result;
use tree_sitter::Node;

use super::javascript::{self, JAVASCRIPT, NODE};
use super::{BuildDir, Built, Call, Language, Source, Toolchain};

pub(super) const TYPESCRIPT: Language = Language {
    name: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    build,
    ..JAVASCRIPT
};

const TOOLCHAIN: Toolchain = Toolchain {
    oldest: (22, 18),
    install: "Node.js 22.18 or later, which reads TypeScript",
    ..NODE
};

/// Node puts spaces where the types were, so no line moves. It does not check them.
const STRIP_TYPES: &str = "const path = process.argv[1];
try { fs.writeFileSync(path, require('node:module').stripTypeScriptTypes(fs.readFileSync(path, 'utf8'))); }
catch (error) { console.error(path + error.stack); process.exit(1); }";

fn build(mut dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let node = TOOLCHAIN.find(&dir)?.launch.args(["--no-warnings"]);
    let text = with_only_types_to_strip(&dir.source);
    dir.write(&dir.copy, &text)?;
    dir.compile(&node.clone().args(["-e", STRIP_TYPES, &dir.copy]))?;
    let node = javascript::with_large_stack(node, call);
    dir.source = Source::read(&dir.scratch.join(&dir.copy), &(JAVASCRIPT.grammar)())?;
    if let Some(call) = call {
        return javascript::with_driver(dir, node, call);
    }
    // The compiler makes CommonJS, which has `require` and lets a type be imported like a value.
    // Only a module may wait at the top level.
    if dir.source.find_at_top_level(r"\bawait\b").is_empty() {
        javascript::remove_exports(&mut dir.source);
        dir.write(&dir.copy, &javascript::imports_as_requires(&dir.source.text))?;
    }
    Ok(node.args([dir.scratch.join(&dir.copy)]).into())
}

/// Rewrites what LeetCode compiles and Node refuses: enums, parameter properties, `<T>` casts and
/// `import name = require(...)`.
fn with_only_types_to_strip(source: &Source) -> String {
    let (mut plain, mut insertions) = (source.clone(), Vec::new());
    for cast in source.nodes(&["type_assertion"]) {
        plain.blank(cast.child(0).unwrap_or(cast).byte_range());
    }
    for import in source.find(r"\bimport\s+[\w$]+\s*=") {
        plain.overwrite(import.start, "const ");
    }
    for declaration in source.nodes(&["enum_declaration"]) {
        insertions
            .extend(as_object(source, declaration).map(|code| (declaration.start_byte(), code)));
        plain.blank(declaration.byte_range());
    }
    for parameter in source.nodes(&["required_parameter", "optional_parameter"]) {
        let Some(name) = parameter.child_by_field_name("pattern") else { continue };
        let Some(at) =
            start_of_body(source, parameter).filter(|_| name.start_byte() > parameter.start_byte())
        else {
            continue;
        };
        plain.blank(parameter.start_byte()..name.start_byte());
        insertions.push((at, format!(";this.{0} = {0};", &source.text[name.byte_range()])));
    }
    plain.with_insertions(insertions)
}

/// An enum on one line. Each member is also a constant, since later ones may name it.
fn as_object(source: &Source, declaration: Node) -> Option<String> {
    let text = |node: Node| source.text[node.byte_range()].replace('\n', " ");
    let (name, body) =
        (text(declaration.child_by_field_name("name")?), declaration.child_by_field_name("body")?);
    let (mut code, mut next) = (format!("const {name} = ($enum => {{"), "0".to_owned());
    for member in body.named_children(&mut body.walk()).filter(|member| !member.is_extra()) {
        let key = text(member.child_by_field_name("name").unwrap_or(member));
        let value = member.child_by_field_name("value").map_or(next, text);
        let is_quoted = key.starts_with(['"', '\'']);
        let (constant, quoted) = if is_quoted {
            (String::new(), key)
        } else {
            (format!("const {key} = "), format!("'{key}'"))
        };
        let member = format!("$enum[{quoted}]");
        code += &format!(
            "{constant}{member} = {value}; if (typeof {member} == 'number') $enum[{member}] = {quoted};"
        );
        next = format!("{member} + 1");
    }
    Some(code + "return $enum; })({});")
}

/// Where a constructor can first use `this`.
fn start_of_body(source: &Source, parameter: Node) -> Option<usize> {
    let body = parameter.parent()?.parent()?.child_by_field_name("body")?;
    let calls_super = |statement: &Node| source.code[statement.byte_range()].starts_with("super(");
    let after_super =
        body.named_children(&mut body.walk()).find(calls_super).map(|it| it.end_byte());
    Some(after_super.unwrap_or(body.start_byte() + 1))
}
