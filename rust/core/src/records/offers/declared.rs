//! The products and prices that a page declares in JSON-LD, microdata and Open Graph: <https://schema.org/Offer>.

use serde_json::Value;

use crate::dom::{Attr, Node, Tag};
use crate::records::Records;
use crate::semantics::metadata::tidy_escaped;
use crate::semantics::values::currency::Currency;
use crate::semantics::values::price::{bare_price, prices};

const MOST_PRODUCTS: usize = 500;

#[derive(Debug, Default)]
pub struct Declared {
    pub products: Vec<Product>,
    /// Whether Open Graph calls the page a product.
    pub is_product_page: bool,
    /// Whether the page is declared to be an article.
    pub is_article: bool,
}

#[derive(Debug, Default)]
pub struct Product {
    pub name: Option<String>,
    pub sku: Option<String>,
    pub prices: Vec<DeclaredPrice>,
    /// Whether it is one of a list, or related to another, and so not what the page is about.
    pub is_listed: bool,
    pub is_open_graph: bool,
}

#[derive(Debug)]
pub struct DeclaredPrice {
    pub digits: String,
    pub value: f64,
    pub currency: Option<&'static str>,
    pub sku: Option<String>,
    pub availability: Option<String>,
}

impl Records<'_> {
    pub(super) fn declared(&self) -> Declared {
        let mut declared = Declared::default();
        for object in self.page.declared_data().0 {
            add_products(&object, false, &mut declared.products);
            declared.is_article |= values(&object, "@type")
                .filter_map(Value::as_str)
                .any(|kind| kind.ends_with("Article") || kind == "BlogPosting");
        }
        let metas: Vec<(&str, &str)> = (self.page.dom.elements_among([Tag::Meta], []))
            .filter_map(|meta| Some((meta.attr(Attr::Property).or(meta.attr(Attr::Name))?, meta.attr(Attr::Content)?)))
            .filter(|(key, _)| key.starts_with("og:") || key.starts_with("product:") || key.starts_with("twitter:"))
            .collect();
        let first = |keys: &[&str]| {
            keys.iter().find_map(|key| metas.iter().find(|(own, _)| own == key)).map(|(_, content)| *content)
        };
        declared.is_product_page =
            first(&["og:type"]).is_some_and(|kind| kind.ends_with("product") || kind == "product.item");
        let amount = first(&["product:sale_price:amount", "product:price:amount", "og:price:amount"]);
        let currency = first(&["product:price:currency", "og:price:currency"]);
        let is_card_price = |label| first(&[label]).is_some_and(|label| label.eq_ignore_ascii_case("price"));
        let amount = amount
            .or_else(|| first(&["twitter:data1"]).filter(|_| is_card_price("twitter:label1")))
            .or_else(|| self.only_loose_price().filter(|_| declared.products.iter().all(|own| own.prices.is_empty())));
        if let Some(mut price) = amount.and_then(|amount| DeclaredPrice::read(amount, currency, false)) {
            price.availability = first(&["product:availability", "og:availability"]).and_then(availability);
            let (name, sku) = (
                first(&["og:title"]).and_then(tidy_escaped),
                first(&["product:retailer_item_id"]).and_then(tidy_escaped),
            );
            declared.products.push(Product { name, sku, prices: vec![price], is_listed: false, is_open_graph: true });
        }
        declared
    }

    /// A price in RDFa, or in microdata that has no item around it, where the page has just one.
    fn only_loose_price(&self) -> Option<&str> {
        let is_price = |element: &Node<'_>| {
            let name = element.attr(Attr::Itemprop).or(element.attr(Attr::Property)).unwrap_or_default();
            matches!(name, "price" | "schema:price" | "v:price" | "gr:hasCurrencyValue")
        };
        let mut all = self.page.dom.elements_among([], [Attr::Itemprop, Attr::Property]).filter(is_price);
        all.next().filter(|_| all.next().is_none())?.attr(Attr::Content)
    }
}

fn add_products(value: &Value, is_listed: bool, products: &mut Vec<Product>) {
    let is_kind = |ending: &str| {
        values(value, "@type").any(|kind| kind.as_str().is_some_and(|kind| kind.to_ascii_lowercase().ends_with(ending)))
    };
    let is_product = is_kind("product")
        || is_kind("productgroup")
        || value.get("offers").is_some() && !is_kind("organization") && !is_kind("business");
    if (is_product || is_kind("offer")) && products.len() < MOST_PRODUCTS {
        let mut product =
            Product { name: text(value, "name"), sku: text(value, "sku"), is_listed, ..Product::default() };
        add_prices(value, (None, None), &mut product.prices);
        products.push(product);
    }
    for (key, is_listed) in
        [("@graph", is_listed), ("mainEntity", is_listed), ("itemListElement", true), ("item", true)]
    {
        values(value, key).for_each(|inner| add_products(inner, is_listed, products));
    }
}

/// `outer` is the currency and SKU of the offer or variant around `value`.
fn add_prices(value: &Value, outer: (Option<&str>, Option<&str>), prices: &mut Vec<DeclaredPrice>) {
    let (currency, sku) = (text(value, "priceCurrency"), text(value, "sku"));
    let (currency, sku) = (currency.as_deref().or(outer.0), sku.as_deref().or(outer.1));
    let is_present = text(value, "priceType").is_none_or(|kind| kind.ends_with("SalePrice"));
    let start = prices.len();
    for key in ["price", "lowPrice"].into_iter().filter(|_| is_present && start < MOST_PRODUCTS) {
        let is_number = values(value, key).next().is_some_and(Value::is_number);
        let price = text(value, key).and_then(|amount| DeclaredPrice::read(&amount, currency, is_number));
        prices.extend(price.map(|price| DeclaredPrice { sku: sku.map(str::to_owned), ..price }));
    }
    for key in ["offers", "Offers", "priceSpecification", "hasVariant"] {
        values(value, key).for_each(|inner| add_prices(inner, (currency, sku), prices));
    }
    if let Some(stock) = text(value, "availability").as_deref().and_then(availability) {
        prices[start..].iter_mut().for_each(|price| _ = price.availability.get_or_insert_with(|| stock.clone()));
    }
}

impl DeclaredPrice {
    /// The vocabulary asks for a point and no sign, and shops write what their pages show. Zero stands for "not set".
    /// `is_number` says that it was a number of JSON, and no string.
    fn read(amount: &str, currency: Option<&str>, is_number: bool) -> Option<Self> {
        let price = prices(amount, |_| false).next().or_else(|| bare_price(amount, |_| false))?;
        let currency = currency.and_then(|code| Currency::named(&code.trim().to_ascii_uppercase())).or(price.currency);
        let currency = currency.filter(|currency| currency.code.is_some());
        let point_is_decimal = match currency {
            Some(currency) if currency.is_without_cents() => false,
            Some(currency) if !currency.is_grouped_by_points() => true,
            _ => is_number || amount.ends_with('0'),
        };
        let mut digits = price.amount(point_is_decimal)?;
        // Databases pad with zeros, as in 19.9900.
        while digits.ends_with('0') && digits.split_once('.').is_some_and(|(_, fraction)| fraction.len() > 2) {
            digits.pop();
        }
        let value = digits.parse().ok().filter(|&value| value > 0.0)?;
        Some(Self {
            digits,
            value,
            currency: currency.and_then(|currency| currency.code),
            sku: None,
            availability: None,
        })
    }
}

/// A name from <https://schema.org/ItemAvailability>, however the page spells it.
fn availability(written: &str) -> Option<String> {
    const NAMES: &str = "InStock OutOfStock SoldOut PreOrder PreSale BackOrder Discontinued InStoreOnly OnlineOnly \
        LimitedAvailability MadeToOrder Reserved";
    let letters: String = written.rsplit('/').next()?.chars().filter(char::is_ascii_alphabetic).collect();
    NAMES.split(' ').find(|name| name.eq_ignore_ascii_case(&letters)).map(str::to_owned)
}

/// JSON-LD allows one value or a list anywhere.
fn values<'a>(object: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    match object.get(key) {
        Some(Value::Array(values)) => values.iter(),
        other => other.map_or(&[][..], std::slice::from_ref).iter(),
    }
}

fn text(object: &Value, key: &str) -> Option<String> {
    values(object, key).find_map(|value| match value.get("@value").unwrap_or(value) {
        Value::String(text) => tidy_escaped(text),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}
