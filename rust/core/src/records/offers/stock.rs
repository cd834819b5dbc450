//! An offer's SKU, and whether it is in stock.

use rustc_hash::FxHashMap;

use super::Offer;
use super::declared::Declared;
use crate::flatten::Extent;
use crate::groups::markup::each;
use crate::records::Records;

const MOST_LINE_BYTES: usize = 48;

/// How a line starts that says it, in lower case.
#[rustfmt::skip]
const AVAILABILITY: [(&str, &[&str]); 3] = [
    ("OutOfStock", &["out of stock", "sold out", "ausverkauft", "nicht auf lager", "rupture de stock", "épuisé", "agotado",
        "esgotado", "esaurito", "uitverkocht", "slut i lager", "niedostępny", "нет в наличии", "hết hàng", "在庫切れ", "缺货", "품절"]),
    ("InStock", &["in stock", "auf lager", "sofort lieferbar", "en stock", "em estoque", "op voorraad", "i lager", "på lager",
        "skladem", "в наличии", "còn hàng", "在庫あり", "有货"]),
    ("PreOrder", &["pre-order", "preorder", "vorbestellen", "précommande", "предзаказ"]),
];

const SKU_LABELS: [&str; 8] =
    ["sku", "item no", "item #", "product code", "artikelnummer", "art.-nr", "référence", "артикул"];

impl Records<'_> {
    /// For the offers of cards, tables and lines.
    pub(super) fn add_stock(&self, offers: &mut [Offer], declared: &Declared) {
        // A single block may be a whole price list.
        for offer in offers
            .iter_mut()
            .filter(|offer| offer.place.blocks.len() > 1 || self.markup.block(offer.place.blocks.start).kind.is_row())
        {
            (offer.sku, offer.availability) = self.shown_stock(offer.place.blocks, false);
        }
        // Some themes give every card the badge, and leave it to a style to show the true ones.
        if offers.len() > 2 && offers.iter().all(|offer| offer.availability.as_deref() == Some("OutOfStock")) {
            offers.iter_mut().for_each(|offer| offer.availability = None);
        }
        let by_name: FxHashMap<_, _> =
            declared.products.iter().filter_map(|product| Some((product.name.as_deref()?, product))).collect();
        for offer in offers {
            let Some(product) = offer.name.as_deref().and_then(|name| by_name.get(name)) else { continue };
            let price = product.prices.iter().find(|price| offer.amount.parse() == Ok(price.value));
            offer.sku = offer.sku.take().or_else(|| product.sku.clone());
            offer.availability = offer.availability.take().or_else(|| price?.availability.clone());
        }
    }

    /// The SKU and availability that these blocks show. Lines that disagree, as a size that is sold out may, say nothing.
    pub(super) fn shown_stock(&self, blocks: Extent, skips_cards: bool) -> (Option<String>, Option<String>) {
        let (mut sku, mut said) = (None, Vec::new());
        for block in each(blocks).filter(|&block| !skips_cards || self.card_at(block).is_none()) {
            for source in self
                .markup
                .sources(block)
                .iter()
                .take(8)
                .filter(|source| (3..=MOST_LINE_BYTES).contains(&source.text.len()))
            {
                let lower = self.page.flow.str(source.text).to_lowercase();
                let status = lower.rsplit(": ").next().unwrap_or_default();
                said.extend(
                    AVAILABILITY
                        .iter()
                        .find(|(_, starts)| starts.iter().any(|start| status.starts_with(start)))
                        .map(|(name, _)| *name),
                );
                if let Some(label) = SKU_LABELS.iter().find(|label| sku.is_none() && lower.starts_with(*label)) {
                    let rest = self
                        .page
                        .flow
                        .str(Extent { start: source.text.start, ..self.markup.block(block).text })
                        .get(label.len()..);
                    let code = rest
                        .filter(|rest| !rest.starts_with(char::is_alphabetic))
                        .and_then(|rest| rest.trim_start_matches([' ', '.', ':', '#']).split(|c| c <= ' ').next());
                    sku = code.filter(|code| code.contains(char::is_numeric)).map(str::to_owned);
                }
            }
        }
        said.dedup();
        (sku, said.first().filter(|_| said.len() == 1).map(|name| (*name).to_owned()))
    }
}
