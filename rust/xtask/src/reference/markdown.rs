//! The pages of docs/reference/.

use super::api::{Class, Member, restyle};

const NOTE: &str = "<!-- Written by `cargo xtask reference`, from the doc comments. -->";

pub fn index(classes: &[Class]) -> String {
    let row = |class: &Class| format!("| [{0}]({0}.md) | {1} |\n", class.name, cell(&class.brief));
    let rows: String = classes.iter().map(row).collect();
    format!(
        "{NOTE}\n# Reference\n\nThe same text is in the editor, under F1.\n\n| Class | |\n|---|---|\n{rows}"
    )
}

pub fn page(class: &Class, classes: &[Class]) -> String {
    let is_ours = classes.iter().any(|other| other.name == class.base);
    let base = if is_ours { format!("[{0}]({0}.md)", class.base) } else { class.base.clone() };
    let mut blocks = vec![
        format!("{NOTE}\n# {}", class.name),
        format!("Extends {base}. {}", prose(&class.brief)),
        prose(&class.description),
    ];
    blocks.push(table(
        "Properties",
        "| Property | Type | Default | |\n|---|---|---|---|",
        &class.properties,
        |property| {
            let default = property.value.as_ref().map(|value| format!("`{value}`"));
            let default = if property.is_read_only {
                "Read-only".into()
            } else {
                default.unwrap_or_default()
            };
            format!("`{}` | {} | {default}", property.name, property.kind)
        },
    ));
    if !class.methods.is_empty() {
        blocks.push("## Methods".into());
    }
    for method in &class.methods {
        let result =
            if method.kind == "void" { String::new() } else { format!(" -> {}", method.kind) };
        blocks.push(format!(
            "### {}\n\n`{}{result}`\n\n{}",
            method.name,
            signature(method),
            prose(&method.help)
        ));
    }
    blocks.push(table("Signals", "| Signal | |\n|---|---|", &class.signals, |signal| {
        format!("`{}`", signature(signal))
    }));
    blocks.push(table("Constants", "| Constant | |\n|---|---|", &class.constants, |constant| {
        format!("`{} = {}`", constant.name, constant.value.as_deref().unwrap_or_default())
    }));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn table(
    title: &str,
    head: &str,
    members: &[Member],
    columns: impl Fn(&Member) -> String,
) -> String {
    let rows: String = members
        .iter()
        .map(|member| format!("\n| {} | {} |", columns(member), cell(&member.help)))
        .collect();
    if rows.is_empty() { rows } else { format!("## {title}\n\n{head}{rows}") }
}

fn signature(member: &Member) -> String {
    let parameter = |Member { name, kind, value, .. }: &Member| match value {
        Some(value) => format!("{name}: {kind} = {value}"),
        None => format!("{name}: {kind}"),
    };
    format!(
        "{}({})",
        member.name,
        member.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ")
    )
}

fn prose(help: &str) -> String {
    restyle(help, |text| text.replace("• ", "- "), |code| format!("`{code}`"))
}

fn cell(help: &str) -> String {
    prose(help).replace("\n\n", " ").replace('\n', " ").replace('|', "\\|")
}
