"""The gallery of the class's own scenes. It shows no grades, so the class may see it."""

from rasterlib.grading.marks import Grades
from rasterlib.grading.reports.pages import page, picture


def gallery_page(grades: Grades, title: str) -> str:
    pictures = [
        picture(grade.scene.picture, f"The scene of {student.name}", student.name)
        for student, grade in grades.items()
        if grade.scene.picture
    ]
    about = "Each scene was made by a student, and drawn by that student's own renderer."
    body = f'<p>{about}</p><div class="gallery">{"".join(pictures)}</div>'
    return page(f"{title}: gallery", body)
