//! A class, as the engine's XML describes it.

use anyhow::{Context, Result, ensure};
use roxmltree::{Document, Node};

/// These are declared as Variant only so that a freed or wrong object gets Heft's own error.
const OBJECT_PARAMETERS: [(&str, &str); 6] = [
    ("body", "Node"),
    ("node", "Node"),
    ("shake", "HeftShake"),
    ("source", "Node"),
    ("style", "LabelSettings"),
    ("victim", "Node"),
];

pub struct Class {
    pub name: String,
    pub base: String,
    pub brief: String,
    pub description: String,
    pub properties: Vec<Member>,
    pub methods: Vec<Member>,
    pub signals: Vec<Member>,
    pub constants: Vec<Member>,
}

#[derive(Default)]
pub struct Member {
    pub name: String,
    /// A property's or a parameter's type, or what a method returns.
    pub kind: String,
    /// A default, or a constant's value.
    pub value: Option<String>,
    pub is_read_only: bool,
    pub parameters: Vec<Member>,
    /// In the engine's BBCode.
    pub help: String,
}

impl Class {
    pub fn parse(xml: &str) -> Result<Self> {
        let document = Document::parse(xml)?;
        let root = document.root_element();
        let members = |tag: &str| -> Vec<_> {
            let all = root.descendants().filter(|node| node.has_tag_name(tag)).map(Member::parse);
            all.filter(|member| !member.name.starts_with('_')).collect()
        };
        let class = Self {
            name: root.attribute("name").context("a class has no name")?.into(),
            base: root.attribute("inherits").context("a class has no base")?.into(),
            brief: text_of(child(root, "brief_description")),
            description: text_of(child(root, "description")),
            properties: members("member"),
            methods: members("method"),
            signals: members("signal"),
            constants: members("constant"),
        };
        for member in [&class.properties, &class.methods, &class.signals, &class.constants]
            .into_iter()
            .flatten()
        {
            ensure!(!member.help.is_empty(), "{}.{} has no doc comment", class.name, member.name);
        }
        Ok(class)
    }

    /// The constants that a property takes. They begin as its name does, or are all those of its enum.
    pub fn choices(&self, property: &Member) -> Vec<(&Member, &str)> {
        let prefix =
            format!("{}_", property.name.split('_').next().unwrap_or_default().to_uppercase());
        let choice = |constant: &'_ Member| {
            let is_of_its_enum = property.kind == format!("{}.{}", self.name, constant.kind);
            is_of_its_enum || (property.kind == "int" && constant.name.starts_with(&prefix))
        };
        let chosen = self.constants.iter().filter(|constant| choice(constant));
        chosen
            .map(|constant| {
                (constant, constant.name.strip_prefix(&prefix).unwrap_or(&constant.name))
            })
            .collect()
    }
}

impl Member {
    fn parse(node: Node) -> Self {
        let typed = child(node, "return").unwrap_or(node);
        let name = node.attribute("name").unwrap_or_default();
        let mut kind = typed.attribute("enum").or(typed.attribute("type")).unwrap_or_default();
        if kind == "Variant"
            && node.has_tag_name("param")
            && let Some((_, class)) = OBJECT_PARAMETERS.iter().find(|(known, _)| *known == name)
        {
            kind = class;
        }
        Self {
            name: name.into(),
            kind: kind.into(),
            value: node.attribute("default").or(node.attribute("value")).map(str::to_owned),
            // A script's variable has neither a setter nor a getter.
            is_read_only: node.attribute("setter") == Some("")
                && node.attribute("getter") != Some(""),
            parameters: node
                .children()
                .filter(|node| node.has_tag_name("param"))
                .map(Self::parse)
                .collect(),
            help: text_of(child(node, "description").or(Some(node))),
        }
    }
}

/// Help with each piece of code passed through `code`, and all else through `prose`.
pub fn restyle(
    help: &str,
    prose: impl Fn(&str) -> String,
    code: impl Fn(&str) -> String,
) -> String {
    let mut styled = String::new();
    let mut rest = help;
    loop {
        let tags = [("[code]", "[/code]"), ("[method ", "]"), ("[member ", "]")];
        let first =
            tags.iter().filter_map(|(open, close)| Some((rest.find(open)?, open, close))).min();
        let Some((at, open, close)) = first else {
            return styled + &prose(&rest.replace("[br]", "\n"));
        };
        let (inner, after) = rest[at + open.len()..].split_once(close).unwrap_or_default();
        styled += &(prose(&rest[..at].replace("[br]", "\n")) + &code(inner));
        rest = after;
    }
}

fn child<'a, 'text>(node: Node<'a, 'text>, tag: &str) -> Option<Node<'a, 'text>> {
    node.children().find(|child| child.has_tag_name(tag))
}

fn text_of(node: Option<Node>) -> String {
    let lines: Vec<_> = node
        .and_then(|node| node.text())
        .unwrap_or_default()
        .trim()
        .lines()
        .map(str::trim)
        .collect();
    lines.join("[br][br]")
}
