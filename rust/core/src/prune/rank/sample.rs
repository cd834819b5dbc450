//! What the trainer in `corpus/ranker` reads, so that it learns from the very features that are used.

use super::features::Features;
use super::input::RankInput;
use super::matches::Matches;
use super::prices;
use crate::base::forest::FeatureRow;
use crate::content;
use crate::page::Page;
use crate::prune::eligibility::Eligibility;
use crate::prune::units::Units;
use crate::prune::{Policy, Request, Task};
use crate::view::{Format, RenderOptions};

/// The units of a page that the model scores.
#[derive(Default)]
pub struct RankingSample {
    /// A row for each.
    pub features: Vec<u8>,
    pub texts: Vec<String>,
    /// The names of the controls in each.
    pub controls: Vec<Vec<String>>,
}

impl RankingSample {
    pub fn new(page: &Page, policy: &Policy) -> Self {
        let render = RenderOptions { format: Format::Semantic, urls: false, images: true };
        let request = Request { policy: Some(policy), focus: None, content: content::Options::default(), render };
        let (eligibility, units) = (Eligibility::new(page, &request, None), Units::new(page));
        let input = RankInput::new(page, &units, &eligibility);
        let matches = Matches::new(&input, policy);
        let offers = if policy.task == Task::Pricing { prices::offers(&input) } else { Vec::new() };
        let features = Features::new(&input, &matches, policy, &offers);
        let (mut sample, mut row) = (Self::default(), FeatureRow::new());
        for unit in features.candidates(policy.task) {
            features.write(unit, &mut row);
            sample.features.extend_from_slice(&row.values[..row.len]);
            let nodes = page.nodes().touching(&page.flow, input.block(unit), units[unit].text);
            let marked = nodes.map(|(node, _)| &page.nodes().all[node]).filter(|node| node.mark.is_some());
            let names: Vec<String> = marked.map(|node| page.name_of(node).into_owned()).collect();
            let is_named = input.shape(unit).is_control() || input.words(unit).is_empty();
            sample.texts.push(if is_named { names.join(" ") } else { input.words(unit).to_owned() });
            sample.controls.push(names);
        }
        sample
    }
}
