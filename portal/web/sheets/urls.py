from django.urls import path

from portal.web.sheets import views

urlpatterns = [path("groups/<int:pk>/import/", views.class_list, name="group-import")]
