//! Whole charts, checked as a renderer lays them out.

use itertools::Itertools;
use resvg::usvg::{Group, Node};

use super::*;

const LONG: &str = "pvs:killers=false,history=false,table=false,aspiration=true,iterative-deepening=false";

fn series(name: &str, source: Source, points: &[(f64, f64)]) -> Series {
    let points =
        points.iter().map(|&(x, y)| Point { x, y, interval: Some((y * 0.9, y * 1.1)), sample: None }).collect();
    Series { name: name.into(), look: 0, source, points }
}

fn chart(x: Scale, y: Scale, series: Vec<Series>) -> Chart {
    let axis = |label: &str, scale| Axis { label: label.into(), scale, ..Axis::default() };
    let guides = vec![Guide::Diagonal { name: "ideal".into() }];
    let panels = vec![Panel { title: "Othello".into(), series, guides }];
    Chart { x: axis("Workers", x), y: axis("Speedup", y), panels, ..Chart::default() }
}

fn speedup(sources: &[Source]) -> Chart {
    let points = [(1.0, 1.0), (2.0, 1.9), (16.0, 11.9), (64.0, 32.7)];
    chart(Scale::Log2, Scale::Log2, sources.iter().map(|&source| series("ybwc", source, &points)).collect())
}

fn leaves(group: &Group) -> Vec<&Node> {
    let children = group.children().iter();
    children.flat_map(|node| if let Node::Group(inner) = node { leaves(inner) } else { vec![node] }).collect()
}

fn text_of(node: &Node) -> Option<String> {
    let Node::Text(text) = node else { return None };
    Some(text.chunks().iter().map(|chunk| chunk.text()).collect())
}

fn texts(chart: &Chart) -> Vec<String> {
    leaves(chart.draw().tree().unwrap().root()).into_iter().filter_map(text_of).collect()
}

fn occurrences<const COUNT: usize>(chart: &Chart, wanted: [&str; COUNT]) -> [usize; COUNT] {
    let texts = texts(chart);
    wanted.map(|wanted| texts.iter().filter(|text| *text == wanted).count())
}

/// Everything is on the page, and no text touches other text.
fn assert_legible(chart: &Chart) {
    let drawing = chart.draw();
    assert!(!drawing.svg().contains("NaN") && !drawing.svg().contains("inf"), "{chart:?}");
    let tree = drawing.tree().unwrap();
    let content = leaves(tree.root()).split_off(1);
    for node in &content {
        let (bounds, page) = (node.abs_bounding_box(), tree.size());
        let inside = bounds.left() >= 0.0 && bounds.right() <= page.width();
        assert!(inside && bounds.top() >= 0.0 && bounds.bottom() <= page.height(), "{:?} {chart:?}", text_of(node));
    }
    let texts = content.iter().filter_map(|node| Some((text_of(node)?, node.abs_bounding_box())));
    for ((first, first_bounds), (second, second_bounds)) in texts.collect_vec().iter().tuple_combinations() {
        assert!(first_bounds.intersect(second_bounds).is_none(), "{first} touches {second}");
    }
}

#[test]
fn degenerate_data_is_legible_on_every_scale() {
    let cases: [&[(f64, f64)]; 7] = [
        &[],
        &[(1.0, 0.0)],
        &[(1.0, 5.0), (2.0, 5.0)],
        &[(2.0, 1.05), (2.0, 1.8)],
        &[(1.0, 1e12), (1e12, 1.0)],
        &[(-1e149, 1e-149), (1e149, 1e149), (f64::MAX, f64::MIN_POSITIVE)],
        &[(f64::NAN, 1.0), (1.0, f64::INFINITY), (0.0, -3.0)],
    ];
    let scales = [Scale::Linear, Scale::Log2, Scale::Log10, Scale::Categories(vec![String::new(); 2])];
    for (points, scale) in cases.into_iter().cartesian_product(scales) {
        assert_legible(&chart(scale.clone(), scale, vec![series("pvs", Source::Measured, points)]));
    }
    assert_legible(&Chart::default());
}

#[test]
fn long_text_and_many_panels_are_legible_at_either_width() {
    let scales = [Scale::Linear, Scale::Categories(vec![LONG.into(); 2])];
    for (scale, width, panels) in itertools::iproduct!(scales, [Width::Single, Width::Double], [1, 5]) {
        let long =
            |look| Series { look: usize::MAX - look, ..series(LONG, Source::Simulated, &[(0.0, 9e3), (1.0, 2e3)]) };
        let mut chart = chart(scale, Scale::Log10, (0..12).map(long).collect());
        (chart.x.label, chart.y.label, chart.panels[0].title) = (LONG.repeat(2), LONG.repeat(3), LONG.into());
        let panels = vec![chart.panels[0].clone(); panels];
        assert_legible(&Chart { width, panels, note: Some(LONG.repeat(2)), ..chart });
    }
}

#[test]
fn the_note_counts_the_points_left_out() {
    let points = [(1.0, 1.0), (0.0, 0.0), (0.0, f64::NAN), (2.0, 1.0), (0.5, 1.0)];
    let scale = Scale::Categories(vec!["pvs".into(), "mtdf".into()]);
    let mut chart = chart(scale, Scale::Log10, vec![series("", Source::Measured, &points)]);
    chart.note = Some("n = 20.".into());
    assert!(texts(&chart).join(" ").contains("n = 20. 4 points are not shown"));
}

#[test]
fn the_legend_names_a_series_once_and_explains_sources_only_when_needed() {
    let entries = |sources| occurrences(&speedup(sources), ["ybwc", "ideal", "measured", "simulated", "reference"]);
    assert_eq!(entries(&[Source::Measured]), [1, 1, 0, 0, 0]);
    assert_eq!(entries(&[Source::Simulated]), [1, 1, 0, 1, 0]);
    assert_eq!(entries(&[Source::Reference, Source::Measured]), [1, 1, 1, 0, 1]);
}

#[test]
fn measurements_are_drawn_over_the_simulation() {
    let drawing = speedup(&[Source::Measured, Source::Simulated]).draw();
    let markers = drawing.svg().lines().filter(|line| line.starts_with("<circle"));
    let open = markers.map(|marker| marker.contains(r##"fill="#fff""##)).take(8).collect_vec();
    assert_eq!(open, [[true; 4], [false; 4]].concat());
}

#[test]
fn a_row_of_panels_shares_its_axis_titles_and_a_shared_axis_its_labels() {
    let mut chart = Chart { width: Width::Double, ..speedup(&[Source::Measured]) };
    chart.panels = vec![chart.panels[0].clone(); 3];
    chart.y.percent = true;
    assert_eq!(occurrences(&chart, ["Workers", "Speedup", "100%"]), [1, 1, 3]);
    chart.y.shared = true;
    assert_eq!(occurrences(&chart, ["Workers", "Speedup", "100%"]), [1, 1, 1]);
}

#[test]
fn a_users_text_stays_text() {
    let chart = Chart { note: Some("αβ a_b & <c> \"]]>\u{0}\u{ffff}\t碁".into()), ..Chart::default() };
    assert_eq!(texts(&chart).last().unwrap(), "αβ a_b & <c> \"]]>\u{fffd}\u{fffd} 碁");
    assert!(chart.draw().pdf().is_ok() && chart.draw().png().is_ok());
}

#[test]
fn a_chart_is_small_and_always_the_same() {
    let draw = || speedup(&[Source::Measured, Source::Simulated]).draw();
    assert!(draw().svg().len() < 10_000);
    assert_eq!(draw(), draw());
    assert_eq!(draw().pdf(), draw().pdf());
}

#[test]
fn a_point_that_met_a_limit_is_flagged_and_joined_to_no_line() {
    let mut chart = speedup(&[Source::Measured]);
    for (point, limited) in chart.panels[0].series[0].points.iter_mut().zip([0, 0, 0, 5]) {
        point.sample = Some(Sample { n: 8 - limited, limited, ..Sample::default() });
    }
    chart.panels.push(chart.panels[0].clone());
    chart.panels[1].series[0].points.pop();
    assert_eq!(occurrences(&chart, [LIMIT_MARK, "Othello, n = 3 to 8", "Othello, n = 8"]), [1, 1, 1]);
    let source = chart.pgfplots();
    assert!(source.contains("[measured 1] coordinates {(1,1) (2,1.9) (16,11.9)};"), "{source}");
    assert!(source.contains("[measured 1, only marks] coordinates {(64,32.7)};"), "{source}");
}

#[test]
fn the_pgfplots_source_has_the_ticks_and_bands_of_the_drawing() {
    let source = speedup(&[Source::Simulated]).pgfplots();
    for expected in [
        "xmode=log",
        "xtick={1,2,4,8,16,32,64}, xticklabels={{1},{2},{4},{8},{16},{32},{64}}",
        "{(1,0.9) (2,1.71) (16,10.71) (64,29.43) (64,35.97) (16,13.09)",
        "\\addlegendentry{simulated}",
    ] {
        assert!(source.contains(expected), "{expected} {source}");
    }
}

#[test]
fn a_chart_too_large_to_read_is_cut_and_says_so_but_its_table_is_whole() {
    let named = |number| series(&format!("series {number}"), Source::Measured, &[(1.0, 1.0), (2.0, 2.0)]);
    let mut chart = chart(Scale::Linear, Scale::Linear, (0..100).map(named).collect());
    chart = Chart { panels: vec![chart.panels[0].clone(); 30], width: Width::Double, ..chart };
    assert!(chart.abridged().note.unwrap().contains("24 of 30 panels and 24 of 100 series"));
    assert_eq!(chart.exact_table().rows.len(), 6000);
}

#[test]
fn a_tall_chart_is_cut_until_it_can_be_a_png() {
    let points = (0..70).map(|category| (f64::from(category), 1.0)).collect_vec();
    let named = |number| series(&format!("series {number}"), Source::Measured, &points);
    let chart = chart(Scale::Categories(vec![LONG.into(); 70]), Scale::Linear, (0..30).map(named).collect());
    let chart = Chart { panels: vec![chart.panels[0].clone(); 30], ..chart };
    let part = chart.abridged();
    assert!(part.points().count() > 0 && layout::Grid::new(&part).placed().bottom <= 1000.0);
}

#[test]
fn the_ideal_is_drawn_however_far_the_data_falls_short_of_it() {
    let chart = chart(Scale::Log2, Scale::Log2, vec![series("ybwc", Source::Measured, &[(8.0, 1.0), (16.0, 1.2)])]);
    assert!(chart.pgfplots().contains("\\addplot[guide 1]"));
}
