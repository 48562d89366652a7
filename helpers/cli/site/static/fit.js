// What is too wide for the page is made smaller. If it would get too small, it is rearranged.

const SMALLEST = { math: 0.55, other: 0.72 };

function fit() {
  for (const box of document.querySelectorAll(".math, .printed, table")) {
    const isTooWide = () => box.scrollWidth > box.clientWidth + 1;
    const smallest = box.matches(".math") ? SMALLEST.math : SMALLEST.other;
    box.classList.remove("rearranged");
    box.style.removeProperty("--scale");
    for (let scale = 0.97; isTooWide() && scale >= smallest; scale -= 0.03) {
      box.style.setProperty("--scale", scale);
    }
    if (isTooWide() && !box.matches(".math")) {
      box.classList.add("rearranged");
      box.style.removeProperty("--scale");
    }
  }
}

let width;
addEventListener("resize", () => width !== (width = innerWidth) && fit());
document.fonts.addEventListener("loadingdone", fit);
fit();
