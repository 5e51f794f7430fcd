from django.urls import path

from portal.web.reviews import views

urlpatterns = [
    path("committee-invitations/", views.invitations, name="seat-invitations"),
    path("committee-invitations/<int:pk>/", views.invitation, name="seat-invitation"),
    path("technical-questions/<int:pk>/", views.answer, name="technical-answer"),
    path("applications/<int:pk>/reply/", views.reply, name="review-reply"),
    path("applications/<int:pk>/conflicts/", views.name_conflict, name="name-conflict"),
]
