"""How terrain and weather look, on the plot and on the map."""

from shipyard.travel.kinds import Difficulty, Roughness

DIFFICULTY_COLORS = {
    Difficulty.EXTREMELY_EASY: "#3fa7d6",
    Difficulty.VERY_EASY: "#3dbfa5",
    Difficulty.EASY: "#6cc24a",
    Difficulty.MODERATE: "#dcc42f",
    Difficulty.DIFFICULT: "#f09436",
    Difficulty.VERY_DIFFICULT: "#e85d3f",
    Difficulty.EXTREMELY_DIFFICULT: "#d1346e",
    Difficulty.IMPOSSIBLE: "#8e44ad",
}
WEATHER_ICONS = {
    Roughness.LIGHT: "cloud",
    Roughness.HEAVY: "cloud-rain",
    Roughness.SEVERE: "cloud-lightning",
}
