//! The words beside an amount that say what it is: a price, an earlier price, a saving, a threshold, a rate.

use std::sync::LazyLock;

use super::vocabulary::Vocabulary;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct PriceWord: u32 {
        /// Only introduces or qualifies a price, and so names nothing.
        const LABEL = 1;
        const PRESENT = 1 << 1;
        /// Marks an earlier or list price where a present one stands beside it.
        const FORMER = 1 << 2;
        /// Before an amount, makes it a saving, threshold or fee.
        const OTHER_BEFORE = 1 << 3;
        /// The same, straight after it.
        const OTHER_AFTER = 1 << 4;
        const INSTALMENT = 1 << 5;
        const DELIVERY = 1 << 6;
        const WITHOUT_TAX = 1 << 7;
        const FREE = 1 << 8;
        /// Joins the two ends of a range.
        const TO = 1 << 9;
        const PER = 1 << 10;
        /// Of weight, volume or length, as in a price for comparison.
        const MEASURE = 1 << 11;
        const HOUR = 1 << 12;
        const DAY = 1 << 13;
        const WEEK = 1 << 14;
        const MONTH = 1 << 15;
        const YEAR = 1 << 16;
        /// A period that needs no "per" before it.
        const RECURRING = 1 << 17;
        /// Says when the bill comes, and not what the price is for.
        const BILLED = 1 << 18;
        /// On a button that buys.
        const BUY = 1 << 19;
        /// A word of a badge or of a card's button.
        const BADGE = 1 << 20;
        const TAX = 1 << 21;
        /// The word for a price itself.
        const PRICE = 1 << 22;
        /// Marks a price that only some may pay.
        const RESTRICTED = 1 << 23;
    }
}

impl PriceWord {
    pub const PERIOD: Self = Self::HOUR.union(Self::DAY).union(Self::WEEK).union(Self::MONTH).union(Self::YEAR);
}

#[rustfmt::skip]
pub static PRICE_WORDS: LazyLock<Vocabulary<PriceWord>> = LazyLock::new(|| Vocabulary::new(&[
    (PriceWord::PRICE, "price prices pricing cost costs rates tuition fare fares plans preis preise kosten prix tarif
        tarifs precio precios preço prezzo prijs pris cena hinta ár preț pret fiyat fiyatı цена ціна τιμή giá harga 価格
        料金 价 價 판매가 가격 정상가 할인가 ราคา السعر سعر قیمت מחיר kaina hind cijena cenu árunk prisen стоимость вартість मूल्य"),
    (PriceWord::RESTRICTED, "member members club prime wholesale havale опт оптовая 会員 会员 會員 회원"),
    (PriceWord::LABEL, "from starting starts start at as low only just is our your you pay the unit each ea incl inc including
        included user seat member person range through filter sort by then total por ab nur inkl zzgl partir de dès desde da vanaf från fra od alk от від
        with con com avec mit s z с dahil inclusa incluido incluído inclusive offers bán"),
    (PriceWord::TAX, "vat tax taxes gst mwst ust ttc ht iva btw moms mva alv dph kdv áfa tva ндс brutto netto bruttó nettó pdv pvm φπα пдв ддс 税 本体"),
    (PriceWord::PRESENT, "now sale special current discounted offer deal jetzt aktueller sonderpreis angebotspreis
        maintenant actuel ahora oferta actual agora atual ora attuale nu teraz nová nowa akční akciós indirimli новая promo promocional khuyến 特価 现价 特价 特價 促销 优惠价
        本店 할인가 พิเศษ"),
    (PriceWord::FORMER, "was were regular reg original originally list listed rrp msrp srp mrp retail compare comp old
        previous previously normally normal before uvp statt vorher ursprünglicher normaler regulärer bisher avant ancien
        habituel conseillé initial antes anterior pvp pvpr listino prima adviesprijs tidigare ord før førpris stara
        regularna původní старая 定価 希望 通常 参考 原价 原價 市场价 市場價 吊牌 建議售價 정가 정상가 소비자가 시중 ปกติ běžná bežná pôvodná eredeti
        piyasa liste vechi стара αρχική cũ niêm sena norm ovh vejl veil rek"),
    (PriceWord::OTHER_BEFORE, "save saves saving savings saved over above under below spend worth orders minimum fee fees
        deposit discount cashback coupon voucher earn credit subtotal renews renew reward rewards points additional salary raised sparen spare
        ersparnis rabatt bestellwert pfand économisez économie economisez remise dont éco ahorra ahorras ahorro descuento
        economize economia desconto risparmi risparmia sconto bespaar korting boven spara spar oszczędzasz taniej
        najniższa lowest niedrigster ušetříte sleva экономия скидка выгода kiệm hemat 节省 割引 할인 적립
        säästät sparer sparar kazancınız kazanç megtakarítás kedvezmény economisești economisesti ušetríte úspora ušteda
        prihranek sutaupote κερδίζετε κέρδος економія знижка спестявате отстъпка poupe poupa voordeel وفر חיסכון
        ประหยัด ส่วนลด 立省 節省 お得 ポイント"),
    (PriceWord::OTHER_AFTER, "off discount savings saving saved cashback back credit credits fee deposit voucher coupon
        minimum value m b bn k million billion trillion mio mrd millions rabatt sparen gespart günstiger pfand remise
        offerts descuento dto desconto sconto korting taniej indirim 以上 引き 割引 이상 할인"),
    (PriceWord::INSTALMENT, "instalment instalments installment installments payments financing finance interest apr emi
        klarna afterpay affirm clearpay sezzle zip raten rate finanzierung mensualités fois cuotas intereses parcelas
        juros rata raty termijnen taksit taksitle taksitlerle splátky δόσεις рассрочка кредит góp cicilan 分割 分期"),
    (PriceWord::DELIVERY, "shipping delivery postage ships freight versand versandkosten versandkostenfrei lieferung
        livraison port envío envio envíos frete portes spedizione verzending verzendkosten bezorging frakt fragt dostawa
        wysyłka doprava szállítás livrare transport kargo доставка доставки 送料 运费 運費 包邮 快递 배송 toimitus dostava poštovné μεταφορικά משלוח الشحن ongkir ค่าส่ง"),
    (PriceWord::WITHOUT_TAX, "ex excl excluding exc exkl netto net ht bez без 税抜 税別 本体 未税 nettó ekskl eks exkl esclusa escl sin
        sem hariç fără fara zzgl without χωρίς be"),
    (PriceWord::FREE, "free gratis gratuit gratuito grátis kostenlos bezpłatnie darmowy zdarma бесплатно ücretsiz 無料 免费 免費 무료"),
    (PriceWord::TO, "to bis à a até tot till do до"),
    (PriceWord::PER, "per a an every pro im je par por al au za в ao"),
    (PriceWord::MEASURE, "kg g gr l ml cl lb lbs oz fl litre liter ltr m cm ft sq count ct кг"),
    (PriceWord::HOUR, "hour hr h hourly stunde std heure hora uur timme godz час 時間 小时"),
    (PriceWord::DAY, "day daily tag jour día dia giorno dag dzień день"),
    (PriceWord::WEEK, "week wk weekly woche semaine semana settimana vecka tydzień неделю"),
    (PriceWord::MONTH, "month mo mon mth mos pm pcm monthly monat monatlich mtl mois mensuel mes mensual mês mensal mese
        mensile maand mnd månad mån måned md kk miesiąc mies miesięcznie měsíc měsíčně hó lună ay aylık месяц мес tháng
        bulan 月 월"),
    (PriceWord::YEAR, "year yr yearly annually annual annum jahr jährlich an année annuel año anual ano anno jaar år rok
        rocznie yıl год năm tahun 年 년"),
    (PriceWord::RECURRING, "hourly daily weekly monthly yearly annually pm pcm monatlich mtl jährlich mensuel mensual
        mensal mensile anual miesięcznie měsíčně rocznie aylık 月額 年額"),
    (PriceWord::BILLED, "billed paid charged invoiced billing abgerechnet facturé facturado"),
    (PriceWord::BUY, "cart basket bag trolley buy warenkorb kaufen panier acheter carrito cesta comprar carrinho carrello
        acquista winkelwagen winkelmand bestellen varukorg varukorgen köp kjøp kurv handlekurv ostoskoriin koszyka kup
        košíku koupit kosárba coș cos sepete корзину купить кошик купити καλάθι giỏ mua keranjang beli カート 购物车 購物車
        购买 장바구니 구매 ตะกร้า السلة للسلة سبد לסל
        košaricu košarico krepšelį grozam ostukorvi количката купи 加购 購入 buynow"),
    (PriceWord::BADGE, "new most popular best value seller bestseller selling recommended top rated featured hot sold out
        of in on stock limited exclusive add view quick quickview shop more read learn see details info select choose
        options get started try wishlist stars rating ratings review reviews votes neu beliebt ausverkauft mehr den nouveau ajouter voir nuevo añadir ver novo
        nieuw nyhet nowość новинка"),
]));
